package org.dormer.proxy.gateway.database;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.dormer.proxy.gateway.statement.Failure;
import org.dormer.proxy.gateway.statement.Flavor;
import org.jspecify.annotations.Nullable;

/** The tables and columns that a client can name without a qualifier. */
public record Schema(ClientConnection client) {
  public record Relation(String name, boolean view) {}

  /** A column, with its type as the database names it. */
  public record Field(
      String name, String type, boolean nullable, boolean key, @Nullable String defaultValue) {}

  public List<Relation> tables() throws SQLException {
    return client.use(Schema::tables);
  }

  private static List<Relation> tables(Connection connection) throws SQLException {
    List<Relation> tables = new ArrayList<>();
    String[] kinds = {"TABLE", "BASE TABLE", "VIEW"};
    try (ResultSet rows =
        connection
            .getMetaData()
            .getTables(connection.getCatalog(), connection.getSchema(), "%", kinds)) {
      while (rows.next()) {
        tables.add(
            new Relation(
                rows.getString("TABLE_NAME"), "VIEW".equals(rows.getString("TABLE_TYPE"))));
      }
    }
    tables.sort(Comparator.comparing(Relation::name));
    return tables;
  }

  public List<Field> columns(String table) throws SQLException {
    boolean sqlite = client.database().flavor() == Flavor.SQLITE;
    List<Field> fields =
        client.use(open -> sqlite ? sqliteColumns(open, table) : columns(open, table));
    if (fields.isEmpty()) {
      throw Failure.UNKNOWN_TABLE.because(
          "Table '" + client.database().name() + "." + table + "' doesn't exist");
    }
    return fields;
  }

  /** sqlite-jdbc's own answer invents lengths, and parses keys out of the table's SQL. */
  private static List<Field> sqliteColumns(Connection connection, String table)
      throws SQLException {
    List<Field> fields = new ArrayList<>();
    try (PreparedStatement statement =
        connection.prepareStatement(
            "SELECT name, lower(type), NOT `notnull`, pk > 0, dflt_value"
                + " FROM pragma_table_xinfo(?) WHERE hidden <> 1")) {
      statement.setString(1, table);
      for (ResultSet rows = statement.executeQuery(); rows.next(); ) {
        fields.add(
            new Field(
                rows.getString(1),
                rows.getString(2),
                rows.getBoolean(3),
                rows.getBoolean(4),
                rows.getString(5)));
      }
    }
    return fields;
  }

  private static List<Field> columns(Connection connection, String asked) throws SQLException {
    List<String> alike =
        tables(connection).stream().map(Relation::name).filter(asked::equalsIgnoreCase).toList();
    if (alike.isEmpty()) {
      return List.of();
    }
    String table = alike.contains(asked) ? asked : alike.get(0);
    DatabaseMetaData metaData = connection.getMetaData();
    String catalog = connection.getCatalog();
    String schema = connection.getSchema();
    Set<String> keys = new HashSet<>();
    try (ResultSet rows = metaData.getPrimaryKeys(catalog, schema, table)) {
      while (rows.next()) {
        keys.add(rows.getString("COLUMN_NAME"));
      }
    }
    List<Field> fields = new ArrayList<>();
    try (ResultSet rows = metaData.getColumns(catalog, schema, table, "%")) {
      while (rows.next()) {
        // The name is taken for a pattern, in which an underscore matches any character.
        if (table.equals(rows.getString("TABLE_NAME"))) {
          String name = rows.getString("COLUMN_NAME");
          boolean nullable = rows.getInt("NULLABLE") != DatabaseMetaData.columnNoNulls;
          fields.add(
              new Field(
                  name, type(rows), nullable, keys.contains(name), rows.getString("COLUMN_DEF")));
        }
      }
    }
    return fields;
  }

  private static String type(ResultSet column) throws SQLException {
    String name = column.getString("TYPE_NAME").toLowerCase(Locale.ROOT);
    long size = column.getLong("COLUMN_SIZE");
    return switch (column.getInt("DATA_TYPE")) {
      case Types.CHAR, Types.VARCHAR, Types.BINARY, Types.VARBINARY -> name + "(" + size + ")";
      case Types.DECIMAL, Types.NUMERIC ->
          name + "(" + size + "," + column.getInt("DECIMAL_DIGITS") + ")";
      default -> name;
    };
  }
}
