package org.dormer.compat;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.JDBCType;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * All that a query returned.
 *
 * @param types each column's type family; empty on SQLite, where types belong to values
 */
public record Answer(List<String> labels, List<JDBCType> types, List<Row> rows) {
  /** Runs a query through a {@code Statement}. */
  public static Answer of(Connection connection, String sql) throws SQLException {
    boolean typed = hasColumnTypes(connection);
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      return read(result, typed);
    }
  }

  /** Reads a result of this connection's. */
  public static Answer of(Connection connection, ResultSet result) throws SQLException {
    return read(result, hasColumnTypes(connection));
  }

  /** Runs a query through a {@code PreparedStatement}. */
  public static Answer ofPrepared(Connection connection, String sql, Object... parameters)
      throws SQLException {
    boolean typed = hasColumnTypes(connection);
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < parameters.length; i++) {
        statement.setObject(i + 1, parameters[i]);
      }
      try (ResultSet result = statement.executeQuery()) {
        return read(result, typed);
      }
    }
  }

  /** The rows as text, such as {@code (1, 'a', ~0.5, NULL)}. */
  public List<String> lines() {
    return rows.stream().map(Row::toString).toList();
  }

  public boolean hasColumnsOf(Answer other) {
    return labels.equals(other.labels) && types.equals(other.types);
  }

  /** The first way in which this answer is not the expected one. */
  public Optional<String> differenceFrom(Answer expected, boolean ordered) {
    if (!labels.equals(expected.labels)) {
      return Optional.of("expected the labels " + expected.labels + " but got " + labels);
    }
    if (!types.equals(expected.types)) {
      return Optional.of("expected the types " + expected.types + " but got " + types);
    }
    if (rows.size() != expected.rows.size()) {
      return Optional.of("expected " + expected.rows.size() + " rows but got " + rows.size());
    }
    return ordered ? differenceInOrder(expected.rows) : differenceInAnyOrder(expected.rows);
  }

  private Optional<String> differenceInOrder(List<Row> expected) {
    return IntStream.range(0, rows.size())
        .filter(i -> !expected.get(i).matches(rows.get(i)))
        .mapToObj(
            i -> "row %d: expected %s but got %s".formatted(i + 1, expected.get(i), rows.get(i)))
        .findFirst();
  }

  private Optional<String> differenceInAnyOrder(List<Row> expected) {
    Map<List<Object>, List<Row>> unmatched = new HashMap<>();
    for (Row row : rows) {
      unmatched.computeIfAbsent(row.exactCells(), cells -> new ArrayList<>()).add(row);
    }
    List<Row> missing = new ArrayList<>();
    for (Row row : expected) {
      List<Row> candidates = unmatched.getOrDefault(row.exactCells(), new ArrayList<>());
      candidates.stream()
          .filter(row::matches)
          .findFirst()
          .ifPresentOrElse(candidates::remove, () -> missing.add(row));
    }
    if (missing.isEmpty()) {
      return Optional.empty();
    }
    List<Row> surplus = unmatched.values().stream().flatMap(List::stream).toList();
    return Optional.of(
        "%d rows differ: expected %s but got %s"
            .formatted(missing.size(), sample(missing), sample(surplus)));
  }

  private static List<String> sample(List<Row> rows) {
    return rows.stream().map(Row::toString).sorted().limit(3).toList();
  }

  private static boolean hasColumnTypes(Connection connection) throws SQLException {
    return !connection.getMetaData().getDatabaseProductName().equals("SQLite");
  }

  private static Answer read(ResultSet result, boolean typed) throws SQLException {
    ResultSetMetaData metadata = result.getMetaData();
    List<String> labels = new ArrayList<>();
    List<JDBCType> types = new ArrayList<>();
    for (int column = 1; column <= metadata.getColumnCount(); column++) {
      labels.add(metadata.getColumnLabel(column));
      if (typed) {
        types.add(family(JDBCType.valueOf(metadata.getColumnType(column))));
      }
    }
    List<Row> rows = new ArrayList<>();
    while (result.next()) {
      List<Object> cells = new ArrayList<>();
      for (int column = 1; column <= labels.size(); column++) {
        // getObject rejects zero dates and times beyond a day.
        boolean asText = typed && isTemporal(types.get(column - 1));
        Object value = asText ? result.getString(column) : result.getObject(column);
        cells.add(cell(value instanceof Boolean ? result.getLong(column) : value));
      }
      rows.add(new Row(cells));
    }
    return new Answer(labels, types, rows);
  }

  private static Object cell(Object value) {
    if (value == null) {
      return "NULL";
    } else if (value instanceof Double || value instanceof Float) {
      return Double.valueOf(value.toString());
    } else if (value instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    } else if (value instanceof byte[] bytes) {
      return "x'" + HexFormat.of().formatHex(bytes) + "'";
    }
    return value instanceof Number ? value.toString() : "'" + value + "'";
  }

  private static boolean isTemporal(JDBCType type) {
    return type == JDBCType.DATE || type == JDBCType.TIME || type == JDBCType.TIMESTAMP;
  }

  /** MySQL picks a width within a family by how it happens to store intermediate rows. */
  private static JDBCType family(JDBCType type) {
    return switch (type) {
      case BIT, BOOLEAN, TINYINT, SMALLINT, INTEGER -> JDBCType.BIGINT;
      case FLOAT, REAL -> JDBCType.DOUBLE;
      case CHAR, LONGVARCHAR -> JDBCType.VARCHAR;
      case BINARY, LONGVARBINARY -> JDBCType.VARBINARY;
      default -> type;
    };
  }
}
