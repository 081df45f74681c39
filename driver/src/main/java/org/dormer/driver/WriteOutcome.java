package org.dormer.driver;

import java.sql.SQLWarning;
import java.util.List;
import org.dormer.driver.vendor.KeyRange;
import org.jspecify.annotations.Nullable;

/** The update count, generated keys and warnings of a write. */
record WriteOutcome(long count, List<KeyRange> keys, @Nullable SQLWarning warnings) {}
