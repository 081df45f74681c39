package org.dormer.driver.standard;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.dormer.driver.forwarding.ForwardingResultSet;
import org.dormer.driver.result.Cell;
import org.dormer.driver.result.FastPath;
import org.dormer.driver.result.Getter;
import org.dormer.driver.result.Presenter;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.dialect.standard.StandardTypes;
import org.jspecify.annotations.Nullable;

/**
 * Presents a window result. For a getter that needs a conversion, the value is selected through the
 * vendor's driver.
 */
final class StandardPresenter implements Presenter {
  private final Connection connection;
  private final StandardTypes types;
  private final StandardMetaData metaData;
  private final int resultType;
  private final JdbcValues values;
  private final Map<String, PreparedStatement> statements = new HashMap<>();
  private boolean wasNull;

  StandardPresenter(
      Connection connection, StandardTypes types, StandardMetaData metaData, int resultType) {
    this.connection = connection;
    this.types = types;
    this.values = new JdbcValues(types.engine());
    this.metaData = metaData;
    this.resultType = resultType;
  }

  @Override
  public ResultSetMetaData metaData(Cell.Source currentRow) {
    return metaData;
  }

  /** Not every label can be a name, and a search for one needs no query. */
  @Override
  public ResultSet blank(boolean withRow) {
    return new ForwardingResultSet() {
      private @Nullable ResultSet opened;

      @Override
      protected ResultSet vendor() throws SQLException {
        if (opened == null) {
          String nulls =
              String.join(
                  ", ", Collections.nCopies(metaData.getColumnCount(), "CAST(NULL AS INTEGER)"));
          opened =
              prepare(StandardVendor.select(nulls) + (withRow ? "" : " WHERE 1 = 0"), resultType)
                  .executeQuery();
        }
        return opened;
      }

      @Override
      public Statement getStatement() throws SQLException {
        return vendor().getStatement();
      }

      @Override
      public int findColumn(String label) throws SQLException {
        for (int column = 1; column <= metaData.getColumnCount(); column++) {
          if (metaData.getColumnLabel(column).equalsIgnoreCase(label)) {
            return column;
          }
        }
        throw new SQLException("The result has no column `" + label + "`.", "42S22");
      }

      @Override
      public void close() throws SQLException {
        if (opened != null) {
          opened.close();
        }
      }
    };
  }

  @Override
  public FastPath fastPath(int column) throws SQLException {
    SqlType type = metaData.column(column).type().name();
    if (!Set.of(
            SqlType.TINYINT,
            SqlType.SMALLINT,
            SqlType.INT,
            SqlType.BIGINT,
            SqlType.DECIMAL,
            SqlType.DOUBLE,
            SqlType.CHAR,
            SqlType.VARCHAR,
            SqlType.TEXT,
            SqlType.BINARY,
            SqlType.VARBINARY,
            SqlType.BLOB)
        .contains(type)) {
      return FastPath.NONE;
    }
    return switch (metaData.getColumnClassName(column)) {
      case "java.lang.Integer", "java.lang.Double", "java.lang.String", "[B", "byte[]" ->
          FastPath.NATURAL;
      case "java.lang.Long" -> FastPath.LONG;
      case "java.math.BigDecimal" -> FastPath.DECIMAL;
      default -> FastPath.OTHER_CLASS;
    };
  }

  @Override
  public <T extends @Nullable Object> T convert(int column, Cell cell, Getter<T> getter)
      throws SQLException {
    wasNull = cell.values().isNull(cell.row());
    DataType type = metaData.column(column).type();
    return getter.get(
        new SingleValueRow(cell, type, metaData.getColumnClassName(column)) {
          /** The result stays open until the next such call, since a stream may read from it. */
          @Override
          protected ResultSet vendor() throws SQLException {
            PreparedStatement roundTrip =
                prepare(
                    StandardVendor.select(
                        types.cast("?", types.holding(type, cell.values())).text()),
                    ResultSet.TYPE_FORWARD_ONLY);
            values.bind(cell.values(), cell.row(), type, roundTrip, 1);
            ResultSet result = roundTrip.executeQuery();
            result.next();
            return result;
          }
        },
        1);
  }

  private PreparedStatement prepare(String sql, int type) throws SQLException {
    PreparedStatement statement = statements.get(sql);
    if (statement == null) {
      statement = connection.prepareStatement(sql, type, ResultSet.CONCUR_READ_ONLY);
      statements.put(sql, statement);
    }
    return statement;
  }

  @Override
  public boolean wasNull() {
    return wasNull;
  }

  @Override
  public boolean scrolls() {
    return resultType != ResultSet.TYPE_FORWARD_ONLY;
  }

  @Override
  public boolean startsOnFirstRow() {
    return false;
  }

  @Override
  public void close() throws SQLException {
    for (PreparedStatement statement : statements.values()) {
      statement.close();
    }
  }
}
