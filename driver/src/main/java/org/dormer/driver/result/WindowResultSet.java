package org.dormer.driver.result;

import java.lang.ref.Reference;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.DoubleStream;
import org.dormer.evaluator.EvaluationException;
import org.dormer.evaluator.column.Kind;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.store.RowStore;
import org.dormer.rewriter.session.QueryResult;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a window query. Each type's natural getters read the vectors directly; every other
 * conversion, and every error, is left to the {@link Presenter}.
 */
public final class WindowResultSet extends ScrollingResultSet {
  /** Dividing two doubles that are exact rounds as parsing the decimal would. */
  private static final long LARGEST_EXACT_DOUBLE = 1L << 53;

  private static final double[] EXACT_POWERS_OF_TEN =
      DoubleStream.iterate(1, power -> power * 10).limit(23).toArray();

  private final ResultOwner owner;
  private final Lease lease;
  private final RowStore.Cursor cursor;
  private final FastPath[] fastPaths;
  private final int[] scales;
  private final Map<String, Integer> columnsByLabel = new HashMap<>();
  private int fetchSize;
  private int fetchDirection = FETCH_FORWARD;

  /** Keeps the bytes of a wide row's column in memory while a getter reads them. */
  @SuppressWarnings("UnusedVariable")
  private byte @Nullable [] loaded;

  private boolean onRow;
  private int row;
  private boolean wasNull;
  private long whole;

  public WindowResultSet(
      QueryResult result, Presenter presenter, ResultOwner owner, int fetchSize, Set<Lease> leases)
      throws SQLException {
    super(presenter, result.rows().size());
    this.owner = owner;
    this.fetchSize = fetchSize;
    cursor = result.rows().cursor();
    scales = result.columns().stream().mapToInt(column -> column.type().scale()).toArray();
    fastPaths = new FastPath[scales.length];
    for (int i = 0; i < fastPaths.length; i++) {
      fastPaths[i] = presenter.fastPath(i + 1);
    }
    if (size > 0 && presenter.startsOnFirstRow()) {
      seek(0);
    }
    lease = new Lease(this, result, leases);
  }

  @Override
  void movedTo(long position) throws SQLException {
    onRow = false;
    loaded = null;
    if (position >= 1 && position <= size) {
      seek(position - 1);
    } else if (position > size && !presenter.scrolls()) {
      lease.freeRows();
    }
  }

  private void seek(long target) throws SQLException {
    try {
      cursor.seek(target);
    } catch (EvaluationException e) {
      throw new SQLException(e.getMessage(), "HY000", e);
    } finally {
      Reference.reachabilityFence(this);
    }
    row = cursor.index();
    onRow = true;
  }

  /** A wide row's bytes come from the disk only now, which may fail. */
  private Vector load(Vector values) throws SQLException {
    try {
      loaded = values.lazyHeap() == null ? null : values.heap();
      return values;
    } catch (EvaluationException e) {
      throw new SQLException(e.getMessage(), "HY000", e);
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  private boolean hasCell(int column) {
    return onRow && column >= 1 && column <= fastPaths.length && !lease.hasEnded();
  }

  private Cell cell(int column) {
    return hasCell(column) ? new Cell(cursor.column(column - 1), row) : Cell.NULL;
  }

  /** The vector of a column that has a fast path, or null. Sets {@link #wasNull}. */
  private @Nullable Vector direct(int column) {
    if (!hasCell(column) || fastPaths[column - 1] == FastPath.NONE) {
      return null;
    }
    Vector values = cursor.column(column - 1);
    wasNull = values.isNull(row);
    return values;
  }

  /**
   * Whether a column has a fast path, and holds NULL or a whole number in the range. Sets {@link
   * #whole}.
   */
  private boolean readWhole(int column, long min, long max) {
    Vector values = direct(column);
    if (values == null || !(wasNull || isWhole(values, column))) {
      return false;
    }
    whole = wasNull ? 0 : values.integer(row);
    return whole >= min && whole <= max;
  }

  private boolean isWhole(Vector values, int column) {
    return values.isInteger(row) && scales[column - 1] == 0;
  }

  @Override
  <T extends @Nullable Object> T convert(int column, Getter<T> getter) throws SQLException {
    checkOpen();
    if (!hasCell(column)) {
      wasNull = true;
      return readOffRow(column, getter);
    }
    T value = presenter.convert(column, new Cell(load(cursor.column(column - 1)), row), getter);
    wasNull = presenter.wasNull();
    return value;
  }

  @Override
  public long getLong(int column) throws SQLException {
    return readWhole(column, Long.MIN_VALUE, Long.MAX_VALUE)
        ? whole
        : convert(column, ResultSet::getLong);
  }

  @Override
  public int getInt(int column) throws SQLException {
    return readWhole(column, Integer.MIN_VALUE, Integer.MAX_VALUE)
        ? (int) whole
        : convert(column, ResultSet::getInt);
  }

  @Override
  public short getShort(int column) throws SQLException {
    return readWhole(column, Short.MIN_VALUE, Short.MAX_VALUE)
        ? (short) whole
        : convert(column, ResultSet::getShort);
  }

  @Override
  public boolean getBoolean(int column) throws SQLException {
    return readWhole(column, 0, 1) ? whole == 1 : convert(column, ResultSet::getBoolean);
  }

  @Override
  public double getDouble(int column) throws SQLException {
    Vector values = direct(column);
    if (values != null) {
      if (values.isReal(row)) {
        return values.real(row);
      }
      if (values.isInteger(row)) {
        long digits = values.integer(row);
        int scale = scales[column - 1];
        if (scale == 0) {
          return (double) digits;
        }
        if (scale < EXACT_POWERS_OF_TEN.length
            && digits < LARGEST_EXACT_DOUBLE
            && digits > -LARGEST_EXACT_DOUBLE) {
          return (double) digits / EXACT_POWERS_OF_TEN[scale];
        }
      }
      if (wasNull) {
        return 0;
      }
    }
    return convert(column, ResultSet::getDouble);
  }

  @Override
  public @Nullable BigDecimal getBigDecimal(int column) throws SQLException {
    Vector values = direct(column);
    if (values != null && (wasNull || values.isInteger(row))) {
      return wasNull ? null : BigDecimal.valueOf(values.integer(row), scales[column - 1]);
    }
    return convert(column, ResultSet::getBigDecimal);
  }

  @Override
  public @Nullable String getString(int column) throws SQLException {
    Vector values = direct(column);
    if (values != null) {
      if (values.kind(row) == Kind.TEXT) {
        return load(values).text(row);
      }
      if (wasNull || isWhole(values, column)) {
        return wasNull ? null : Long.toString(values.integer(row));
      }
    }
    return convert(column, ResultSet::getString);
  }

  @Override
  public byte @Nullable [] getBytes(int column) throws SQLException {
    Vector values = direct(column);
    if (values != null && (wasNull || values.kind(row) == Kind.BLOB)) {
      return wasNull ? null : load(values).bytes(row);
    }
    return convert(column, ResultSet::getBytes);
  }

  @Override
  public @Nullable Object getObject(int column) throws SQLException {
    Vector values = direct(column);
    if (values == null || fastPaths[column - 1] == FastPath.OTHER_CLASS) {
      return convert(column, ResultSet::getObject);
    }
    return switch (values.kind(row)) {
      case NULL -> null;
      case INTEGER -> box(values.integer(row), column);
      case WIDE -> convert(column, ResultSet::getObject);
      case REAL -> values.real(row);
      case TEXT -> load(values).text(row);
      case BLOB -> load(values).bytes(row);
    };
  }

  private Object box(long value, int column) {
    FastPath fastPath = fastPaths[column - 1];
    if (fastPath == FastPath.DECIMAL) {
      return BigDecimal.valueOf(value, scales[column - 1]);
    }
    if (fastPath != FastPath.LONG && (int) value == value) {
      return (int) value;
    }
    return value;
  }

  @Override
  public boolean wasNull() throws SQLException {
    checkOpen();
    return wasNull;
  }

  @Override
  public int findColumn(String label) throws SQLException {
    Integer column = columnsByLabel.get(label);
    if (column == null) {
      checkOpen();
      try (ResultSet blank = presenter.blank(true)) {
        column = blank.findColumn(label);
      }
      columnsByLabel.put(label, column);
    }
    return column;
  }

  @Override
  public ResultSetMetaData getMetaData() throws SQLException {
    checkOpen();
    return presenter.metaData(this::cell);
  }

  @Override
  public Statement getStatement() {
    return owner;
  }

  @Override
  public int getFetchSize() throws SQLException {
    checkOpen();
    return fetchSize;
  }

  @Override
  public void setFetchSize(int rows) throws SQLException {
    try (ResultSet blank = presenter.blank(true)) {
      blank.setFetchSize(rows);
    }
    fetchSize = rows;
  }

  @Override
  public int getFetchDirection() throws SQLException {
    checkOpen();
    return fetchDirection;
  }

  @Override
  public void setFetchDirection(int direction) throws SQLException {
    try (ResultSet blank = presenter.blank(true)) {
      blank.setFetchDirection(direction);
      fetchDirection = blank.getFetchDirection();
    }
  }

  /** The vendor's class is not offered: no object of it holds these rows. */
  @Override
  public <T> T unwrap(Class<T> type) throws SQLException {
    if (!isWrapperFor(type)) {
      throw new SQLException(
          "The result of a window query is not a " + type.getName() + ".", "S1009");
    }
    return type.cast(this);
  }

  @Override
  public boolean isWrapperFor(Class<?> type) {
    return type.isInstance(this);
  }

  @Override
  void checkOpen() throws SQLException {
    if (isClosed()) {
      throw new SQLException("The result set is closed.", "S1000");
    }
  }

  @Override
  public boolean isClosed() {
    return lease.hasEnded();
  }

  /** Closes the result on behalf of its statement. */
  public void release() throws SQLException {
    if (!isClosed()) {
      lease.end();
      presenter.close();
    }
  }

  @Override
  public void close() throws SQLException {
    if (!isClosed()) {
      release();
      owner.resultClosed();
    }
  }
}
