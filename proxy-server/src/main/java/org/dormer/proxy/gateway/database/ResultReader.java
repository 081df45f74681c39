package org.dormer.proxy.gateway.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.BooleanSupplier;
import org.dormer.evaluator.EvaluationException;
import org.dormer.evaluator.admission.Admission;
import org.dormer.evaluator.admission.Ticket;
import org.dormer.proxy.gateway.statement.DatabaseKind;
import org.dormer.proxy.gateway.statement.MySqlError;
import org.dormer.proxy.protocol.ResultSetReply;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.backend.SqlType;
import org.jspecify.annotations.Nullable;

/** Reads a JDBC result to its end. */
final class ResultReader {
  private final Database database;
  private final DatabaseKind databaseKind;
  private final List<ColumnTypeInference> inferences = new ArrayList<>();
  private final int[] jdbcTypes;

  /** The kind is that of the connection that gave the result. */
  ResultReader(Database database, DatabaseKind databaseKind, ResultSetMetaData columns)
      throws SQLException {
    this.databaseKind = databaseKind;
    this.database = database;
    jdbcTypes = new int[columns.getColumnCount()];
    for (int column = 1; column <= jdbcTypes.length; column++) {
      jdbcTypes[column - 1] = columns.getColumnType(column);
      SqlType declared =
          databaseKind == DatabaseKind.SQLITE
              ? ofSqlite(columns.getColumnTypeName(column))
              : ofJdbc(jdbcTypes[column - 1]);
      inferences.add(new ColumnTypeInference(columns.getColumnLabel(column), declared));
    }
  }

  private static SqlType ofSqlite(String typeName) {
    return switch (typeName.toUpperCase(Locale.ROOT)) {
      case "INT", "INTEGER", "TINYINT", "SMALLINT", "BIGINT", "BOOLEAN" -> SqlType.BIGINT;
      case "REAL", "FLOAT", "DOUBLE" -> SqlType.DOUBLE;
      case "DATE" -> SqlType.DATE;
      case "DATETIME", "TIMESTAMP" -> SqlType.DATETIME;
      case "BLOB" -> SqlType.BLOB;
      default -> SqlType.VARCHAR;
    };
  }

  private static SqlType ofJdbc(int type) {
    return switch (type) {
      case Types.BOOLEAN, Types.BIT, Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT ->
          SqlType.BIGINT;
      case Types.REAL, Types.FLOAT, Types.DOUBLE -> SqlType.DOUBLE;
      case Types.DECIMAL, Types.NUMERIC -> SqlType.DECIMAL;
      case Types.DATE -> SqlType.DATE;
      case Types.TIMESTAMP -> SqlType.DATETIME;
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> SqlType.BLOB;
      default -> SqlType.VARCHAR;
    };
  }

  /** The columns, as far as they are known without a row. */
  List<Column> columns() {
    return inferences.stream().map(ColumnTypeInference::column).toList();
  }

  ResultSetReply read(ResultSet rows, long limit, int status, BooleanSupplier cancelled)
      throws SQLException {
    BufferedResult table = new BufferedResult(inferences, database.settings());
    Runnable checkpoint =
        () -> {
          if (cancelled.getAsBoolean()) {
            throw new BackendException(ErrorMapping.interrupted());
          }
        };
    // The database may keep the reader waiting for any row.
    Ticket ticket = Admission.OF_PROCESS.outOfTurn(checkpoint, () -> 1);
    try (ticket) {
      for (long count = 0; count < limit && rows.next(); count++) {
        checkpoint.run();
        table.add(row(rows));
      }
      return table.toResult(status);
    } catch (BackendException stopped) {
      table.close();
      throw stopped.error();
    } catch (EvaluationException noRoom) {
      table.close();
      throw MySqlError.OUT_OF_RESOURCES.because(String.valueOf(noRoom.getMessage()));
    } catch (SQLException | RuntimeException | OutOfMemoryError e) {
      table.close();
      throw e;
    }
  }

  private List<@Nullable Object> row(ResultSet rows) throws SQLException {
    List<@Nullable Object> row = new ArrayList<>(jdbcTypes.length);
    long size = 0;
    for (int column = 1; column <= jdbcTypes.length; column++) {
      Object value =
          databaseKind == DatabaseKind.SQLITE ? sqliteValue(rows, column) : value(rows, column);
      size += value instanceof byte[] bytes ? bytes.length : 0;
      size += value instanceof String text ? text.length() : 0;
      if (size > database.maxRowBytes()) {
        throw MySqlError.OTHER.because(
            "A row is larger than the gateway's limit of " + database.maxRowBytes() + " bytes.");
      }
      Ticket.claim(size);
      row.add(value);
    }
    return row;
  }

  private static @Nullable Object sqliteValue(ResultSet rows, int column) throws SQLException {
    Object value = rows.getObject(column);
    if (value instanceof String text && text.indexOf('\uFFFD') >= 0) {
      byte[] stored = rows.getBytes(column);
      boolean malformed =
          text.equals(new String(stored, UTF_8)) && !Arrays.equals(stored, text.getBytes(UTF_8));
      return malformed ? stored : text;
    }
    return value instanceof Integer small ? Long.valueOf(small.longValue()) : value;
  }

  /** Dates stay the database's text, which no time zone of the JVM's has touched. */
  private @Nullable Object value(ResultSet rows, int column) throws SQLException {
    return switch (ofJdbc(jdbcTypes[column - 1])) {
      case BLOB -> rows.getBytes(column);
      case BIGINT, DOUBLE, DECIMAL -> number(rows, column);
      default -> rows.getString(column);
    };
  }

  private static @Nullable Object number(ResultSet rows, int column) throws SQLException {
    Object value = rows.getObject(column);
    if (value instanceof Boolean truth) {
      return truth ? 1L : 0L;
    } else if (value instanceof Integer || value instanceof Short || value instanceof Byte) {
      return ((Number) value).longValue();
    } else if (value instanceof Float single) {
      return Double.valueOf(single.toString());
    }
    return value instanceof BigDecimal exact ? exact.toPlainString() : value;
  }
}
