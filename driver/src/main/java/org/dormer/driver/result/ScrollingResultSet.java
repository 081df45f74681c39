package org.dormer.driver.result;

import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The position of a window result's cursor. */
abstract class ScrollingResultSet extends ConvertingResultSet {
  final Presenter presenter;
  final long size;

  /** From 0, before the first row, to {@code size + 1}, after the last. */
  private long position;

  private boolean vendorKnowsLast;

  ScrollingResultSet(Presenter presenter, long size) {
    this.presenter = presenter;
    this.size = size;
  }

  /** Called with the new position at each move. */
  abstract void movedTo(long position) throws SQLException;

  abstract void checkOpen() throws SQLException;

  /**
   * Whatever does not depend on the rows, such as the refusal of an update, is the vendor's answer.
   */
  @Override
  protected ResultSet vendor() throws SQLException {
    checkOpen();
    return presenter.blank(false);
  }

  private boolean moveTo(long target) throws SQLException {
    long next = Math.max(0, Math.min(target, size + 1));
    movedTo(next); // If it fails, the caller's next attempt must not skip this row.
    position = next;
    return position >= 1 && position <= size;
  }

  private boolean scrollTo(long target) throws SQLException {
    checkOpen();
    if (!presenter.scrolls()) {
      vendor().beforeFirst();
      throw new SQLException("The result set is forward-only.", "S1000");
    }
    return moveTo(target);
  }

  /**
   * Calls a getter while the cursor is on no row, on a result of the vendor's in the same state.
   */
  final <T extends @Nullable Object> T readOffRow(int column, Getter<T> getter)
      throws SQLException {
    try (ResultSet blank = presenter.blank(size > 0)) {
      if (position > 0 && blank.next() && position > size) {
        blank.next();
      }
      return getter.get(blank, column);
    }
  }

  @Override
  public boolean next() throws SQLException {
    checkOpen();
    return moveTo(position + 1);
  }

  @Override
  public boolean previous() throws SQLException {
    return scrollTo(position - 1);
  }

  @Override
  public boolean first() throws SQLException {
    return scrollTo(1);
  }

  @Override
  public boolean last() throws SQLException {
    return scrollTo(size);
  }

  @Override
  public void beforeFirst() throws SQLException {
    scrollTo(0);
  }

  @Override
  public void afterLast() throws SQLException {
    scrollTo(size + 1);
  }

  @Override
  public boolean absolute(int row) throws SQLException {
    return scrollTo(row >= 0 ? row : size + 1 + row);
  }

  @Override
  public boolean relative(int rows) throws SQLException {
    return scrollTo(position + rows);
  }

  @Override
  public int getRow() throws SQLException {
    checkOpen();
    return position > size ? 0 : (int) Math.min(position, Integer.MAX_VALUE);
  }

  @Override
  public boolean isBeforeFirst() throws SQLException {
    return isAt(0);
  }

  @Override
  public boolean isFirst() throws SQLException {
    return isAt(1);
  }

  @Override
  public boolean isLast() throws SQLException {
    if (!vendorKnowsLast) {
      vendor().isLast(); // sqlite-jdbc refuses.
      vendorKnowsLast = true;
    }
    return isAt(size);
  }

  @Override
  public boolean isAfterLast() throws SQLException {
    return isAt(size + 1);
  }

  private boolean isAt(long place) throws SQLException {
    checkOpen();
    return size > 0 && position == place;
  }
}
