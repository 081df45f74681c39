package org.dormer.driver.result;

import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** One of the getters of a result set. */
public interface Getter<T extends @Nullable Object> {
  T get(ResultSet row, int column) throws SQLException;
}
