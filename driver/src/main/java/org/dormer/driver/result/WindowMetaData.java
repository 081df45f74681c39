package org.dormer.driver.result;

import java.sql.ResultSetMetaData;
import java.sql.SQLException;

/** The metadata of a window result, where it wraps nothing of the vendor's. */
public interface WindowMetaData extends ResultSetMetaData {
  @Override
  default <T> T unwrap(Class<T> type) throws SQLException {
    if (!isWrapperFor(type)) {
      throw new SQLException("The metadata of a window query is not a " + type.getName() + ".");
    }
    return type.cast(this);
  }

  @Override
  default boolean isWrapperFor(Class<?> type) {
    return type.isInstance(this);
  }
}
