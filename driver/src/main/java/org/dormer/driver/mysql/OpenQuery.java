package org.dormer.driver.mysql;

import org.jspecify.annotations.Nullable;

/**
 * A query that has been executed.
 *
 * @param command null if its reply has been read already
 */
record OpenQuery(MySqlChannel.Result result, MySqlChannel.@Nullable Command command) {}
