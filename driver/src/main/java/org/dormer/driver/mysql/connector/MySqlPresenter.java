package org.dormer.driver.mysql.connector;

import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.dormer.driver.result.Cell;
import org.dormer.driver.result.FastPath;
import org.dormer.driver.result.Getter;
import org.dormer.driver.result.Presenter;
import org.dormer.driver.wire.ColumnDefinition;
import org.dormer.driver.wire.ValueEncoder;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Encoding;
import org.jspecify.annotations.Nullable;

/** Presents a window result by handing the driver each value as the server would have sent it. */
final class MySqlPresenter implements Presenter {
  private final Connector driver;
  private final List<ColumnDefinition> definitions = new ArrayList<>();
  private final List<ValueEncoder> encoders = new ArrayList<>();
  private final boolean binary;
  private final int resultSetType;
  private final boolean scrolls;
  private final boolean adjustsText;
  private final Connector.LocalResult row;
  private final ResultSetMetaData metaData;

  MySqlPresenter(Connector driver, List<Column> columns, boolean binary, int resultSetType)
      throws SQLException {
    this.driver = driver;
    this.binary = binary;
    this.resultSetType = resultSetType;
    for (Column column : columns) {
      ColumnDefinition definition = ColumnDefinition.of(column);
      definitions.add(definition);
      encoders.add(new ValueEncoder(definition, driver.codec(definition), column.type(), binary));
    }
    scrolls = driver.scrolls(resultSetType);
    adjustsText = driver.adjustsText();
    row = driver.localResult(definitions, binary, resultSetType, true);
    row.result().next();
    metaData = row.result().getMetaData();
  }

  @Override
  public ResultSetMetaData metaData(Cell.Source currentRow) {
    return metaData;
  }

  @Override
  public ResultSet blank(boolean withRow) throws SQLException {
    return driver.localResult(definitions, binary, resultSetType, withRow).result();
  }

  @Override
  public FastPath fastPath(int column) throws SQLException {
    ValueEncoder encoder = encoders.get(column - 1);
    boolean plain =
        switch (encoder.type().name()) {
          case TINYINT, SMALLINT, MEDIUMINT, INT, BIGINT, DECIMAL, BINARY, VARBINARY, BLOB -> true;
          case DOUBLE -> binary || encoder.type().scale() == DataType.FLOATING;
          case CHAR, VARCHAR, TEXT, ENUM, SET, JSON ->
              encoder.codec().isUtf8() && !encoder.column().hasBinaryCollation() && !adjustsText;
          default -> false;
        };
    if (!plain || encoder.column().isZeroFilled()) {
      return FastPath.NONE;
    }
    // The class shows what the driver's options have made of the type.
    return switch (metaData.getColumnClassName(column)) {
      case "java.lang.Boolean" -> FastPath.NONE;
      case "java.lang.Long" -> FastPath.LONG;
      case "java.math.BigDecimal" -> FastPath.DECIMAL;
      case "java.lang.Integer", "java.lang.Double" -> FastPath.NATURAL;
      case "java.lang.String" ->
          encoder.type().encoding() == Encoding.TEXT ? FastPath.NATURAL : FastPath.OTHER_CLASS;
      default -> FastPath.OTHER_CLASS;
    };
  }

  @Override
  public <T extends @Nullable Object> T convert(int column, Cell cell, Getter<T> getter)
      throws SQLException {
    row.values().put(column - 1, encoders.get(column - 1).encode(cell.values(), cell.row()));
    return getter.get(row.result(), column);
  }

  @Override
  public boolean wasNull() throws SQLException {
    return row.result().wasNull();
  }

  @Override
  public boolean scrolls() {
    return scrolls;
  }

  @Override
  public boolean startsOnFirstRow() {
    return false;
  }

  @Override
  public void close() {}
}
