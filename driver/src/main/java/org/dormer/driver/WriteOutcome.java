package org.dormer.driver;

import java.sql.SQLWarning;
import java.util.List;
import org.dormer.driver.vendor.KeyRange;
import org.jspecify.annotations.Nullable;

/** What a write leaves for its statement to report. */
record WriteOutcome(long count, List<KeyRange> keys, @Nullable SQLWarning warnings) {}
