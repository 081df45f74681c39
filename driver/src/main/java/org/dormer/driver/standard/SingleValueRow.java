package org.dormer.driver.standard;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.util.Optional;
import javax.sql.rowset.serial.SerialBlob;
import javax.sql.rowset.serial.SerialClob;
import org.dormer.driver.forwarding.ForwardingResultSet;
import org.dormer.driver.result.Cell;
import org.dormer.evaluator.column.Kind;
import org.dormer.evaluator.column.Vector;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.dialect.standard.EpochNanos;
import org.dormer.rewriter.dialect.standard.Numbers;
import org.dormer.rewriter.dialect.standard.StandardTypes;
import org.jspecify.annotations.Nullable;

/**
 * A result set of one value. It answers the getters that match the value's type, and delegates the
 * rest to the vendor.
 */
abstract class SingleValueRow extends ForwardingResultSet {
  /** From here on, Java's two calendars agree with each other and with every driver's. */
  private static final int FIRST_PLAIN_YEAR = 1900;

  private final Vector values;
  private final int row;
  private final DataType type;
  private final String className;

  SingleValueRow(Cell cell, DataType type, String className) {
    this.values = cell.values();
    this.row = cell.row();
    this.type = type;
    this.className = className;
  }

  /** What {@code getObject} gives; null if the value is NULL, or only the vendor knows. */
  private @Nullable Object natural() throws SQLException {
    if (values.isNull(row) || type.name() == SqlType.PRINTED) {
      return null;
    }
    return switch (className) {
      case "java.lang.Boolean" -> values.integer(row) != 0;
      case "java.lang.Byte" -> (byte) values.integer(row);
      case "java.lang.Short" -> (short) values.integer(row);
      case "java.lang.Float" -> (float) values.real(row);
      case "java.math.BigDecimal" -> Numbers.decimal(values, row, type);
      case "java.sql.Date" ->
          plainTime().map(time -> java.sql.Date.valueOf(time.toLocalDate())).orElse(null);
      case "java.sql.Timestamp" -> plainTime().map(Timestamp::valueOf).orElse(null);
      // The vendor's own would end with the transaction that made them.
      case "java.sql.Clob" -> new SerialClob(values.text(row).toCharArray());
      case "java.sql.Blob" -> new SerialBlob(values.bytes(row));
      default -> null;
    };
  }

  private Optional<LocalDateTime> plainTime() {
    return Optional.of(EpochNanos.dateTime(values, row))
        .filter(time -> time.getYear() > FIRST_PLAIN_YEAR);
  }

  @Override
  public Statement getStatement() throws SQLException {
    return vendor().getStatement();
  }

  @Override
  public @Nullable Object getObject(int column) throws SQLException {
    Object natural = natural();
    return natural != null || values.isNull(row) ? natural : super.getObject(column);
  }

  @Override
  public @Nullable String getString(int column) throws SQLException {
    if (values.isNull(row) || type.name() == SqlType.PRINTED) {
      return values.isNull(row) ? null : values.text(row);
    }
    // Drivers differ on when a decimal gets an exponent.
    return natural() instanceof BigDecimal value && value.toString().equals(value.toPlainString())
        ? value.toString()
        : super.getString(column);
  }

  @Override
  public boolean getBoolean(int column) throws SQLException {
    return natural() instanceof Boolean value ? value : super.getBoolean(column);
  }

  @Override
  public float getFloat(int column) throws SQLException {
    return natural() instanceof Float value ? value : super.getFloat(column);
  }

  @Override
  public double getDouble(int column) throws SQLException {
    return natural() instanceof BigDecimal value ? value.doubleValue() : super.getDouble(column);
  }

  @Override
  public @Nullable BigDecimal getBigDecimal(int column) throws SQLException {
    return natural() instanceof BigDecimal value ? value : super.getBigDecimal(column);
  }

  @Override
  public java.sql.@Nullable Date getDate(int column) throws SQLException {
    return natural() instanceof java.sql.Date value ? value : super.getDate(column);
  }

  @Override
  public @Nullable Timestamp getTimestamp(int column) throws SQLException {
    return natural() instanceof Timestamp value ? value : super.getTimestamp(column);
  }

  @Override
  public @Nullable Clob getClob(int column) throws SQLException {
    return natural() instanceof Clob value ? value : super.getClob(column);
  }

  @Override
  public @Nullable Blob getBlob(int column) throws SQLException {
    return natural() instanceof Blob value ? value : super.getBlob(column);
  }

  @Override
  public @Nullable Reader getCharacterStream(int column) throws SQLException {
    return StandardTypes.isText(type) && !values.isNull(row)
        ? new StringReader(values.text(row))
        : super.getCharacterStream(column);
  }

  @Override
  public @Nullable InputStream getBinaryStream(int column) throws SQLException {
    return values.kind(row) == Kind.BLOB
        ? new ByteArrayInputStream(values.bytes(row))
        : super.getBinaryStream(column);
  }
}
