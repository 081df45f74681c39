package org.dormer.driver.result;

import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * Delegates the metadata and value conversions of a window result to the vendor's driver. Columns
 * count from 1.
 */
public interface Presenter extends AutoCloseable {
  ResultSetMetaData metaData(Cell.Source currentRow) throws SQLException;

  /** A new result of the vendor's with these columns, and either one row of NULLs or none. */
  ResultSet blank(boolean withRow) throws SQLException;

  FastPath fastPath(int column) throws SQLException;

  /** What the vendor's getter makes of a value. */
  <T extends @Nullable Object> T convert(int column, Cell cell, Getter<T> getter)
      throws SQLException;

  /** Whether the vendor took the value of the last conversion for NULL, as it may a zero date. */
  boolean wasNull() throws SQLException;

  /** Whether the cursor may move in other ways than by {@code next}. */
  boolean scrolls();

  /** Whether getters read the first row even before {@code next} has been called. */
  boolean startsOnFirstRow();

  @Override
  void close() throws SQLException;
}
