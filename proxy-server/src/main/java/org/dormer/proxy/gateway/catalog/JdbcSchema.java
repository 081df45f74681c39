package org.dormer.proxy.gateway.catalog;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.dormer.proxy.gateway.catalog.TableDefinition.Field;
import org.dormer.proxy.gateway.catalog.TableDefinition.ForeignKey;
import org.dormer.proxy.gateway.catalog.TableDefinition.Index;
import org.dormer.proxy.gateway.statement.DatabaseKind;
import org.jspecify.annotations.Nullable;

/** The schema as a driver's {@link DatabaseMetaData} tells it. */
record JdbcSchema(Connection connection, DatabaseKind databaseKind) implements Schema {
  /** In the order of their numbers in JDBC. */
  private static final List<String> RULES =
      List.of("CASCADE", "RESTRICT", "SET NULL", "NO ACTION", "SET DEFAULT");

  private static final Pattern IS_SQL =
      Pattern.compile("(?s)'.*'|NULL|CURRENT_TIMESTAMP|\\w+\\(.*\\)");

  @Override
  public List<Relation> relations() throws SQLException {
    String[] kinds = {"TABLE", "BASE TABLE", "VIEW"};
    List<Relation> relations =
        MetadataRows.of(
            connection
                .getMetaData()
                .getTables(connection.getCatalog(), connection.getSchema(), "%", kinds),
            row ->
                new Relation(
                    row.getString("TABLE_NAME"), "VIEW".equals(row.getString("TABLE_TYPE"))));
    relations.sort(Comparator.comparing(Relation::name));
    return relations;
  }

  @Override
  public TableDefinition define(Relation relation) throws SQLException {
    Subject table =
        new Subject(
            connection.getMetaData(),
            connection.getCatalog(),
            connection.getSchema(),
            relation.name());
    return relation.view()
        ? new TableDefinition(relation, table.fields(databaseKind), List.of(), List.of())
        : new TableDefinition(
            relation, table.fields(databaseKind), table.indexes(), table.foreignKeys());
  }

  /** MySQL gives a literal without its quotes, unlike MariaDB and all others. */
  private static @Nullable String defaultSql(@Nullable String given, DatabaseKind databaseKind) {
    if (databaseKind != DatabaseKind.MYSQL || given == null || IS_SQL.matcher(given).matches()) {
      return given;
    }
    return "'" + given.replace("'", "''") + "'";
  }

  private record Subject(DatabaseMetaData metaData, String catalog, String schema, String table) {
    List<Field> fields(DatabaseKind databaseKind) throws SQLException {
      List<Field> fields = new ArrayList<>();
      try (ResultSet row = metaData.getColumns(catalog, schema, table, "%")) {
        while (row.next()) {
          // The name is taken for a pattern, in which an underscore matches any character.
          if (table.equals(row.getString("TABLE_NAME"))) {
            fields.add(
                new Field(
                    row.getString("COLUMN_NAME"),
                    ColumnType.ofJdbc(
                        row.getInt("DATA_TYPE"),
                        row.getLong("COLUMN_SIZE"),
                        row.getLong("DECIMAL_DIGITS")),
                    row.getInt("NULLABLE") != DatabaseMetaData.columnNoNulls,
                    defaultSql(row.getString("COLUMN_DEF"), databaseKind),
                    "YES".equals(row.getString("IS_AUTOINCREMENT"))));
          }
        }
      }
      return fields;
    }

    List<Index> indexes() throws SQLException {
      SortedMap<Integer, String> key = new TreeMap<>();
      try (ResultSet row = metaData.getPrimaryKeys(catalog, schema, table)) {
        while (row.next()) {
          key.put(row.getInt("KEY_SEQ"), row.getString("COLUMN_NAME"));
        }
      }
      Map<String, Index> byName = new LinkedHashMap<>();
      try (ResultSet row = metaData.getIndexInfo(catalog, schema, table, false, true)) {
        while (row.next()) {
          if (row.getInt("TYPE") != DatabaseMetaData.tableIndexStatistic) {
            String name = row.getString("INDEX_NAME");
            Index fresh = new Index(name, !row.getBoolean("NON_UNIQUE"), new ArrayList<>());
            byName
                .computeIfAbsent(name, absent -> fresh)
                .columns()
                .add(row.getString("COLUMN_NAME"));
          }
        }
      }
      List<String> primary = new ArrayList<>(key.values());
      List<Index> indexes = new ArrayList<>(byName.values());
      indexes.removeIf(index -> index.columns().equals(primary) || index.columns().contains(null));
      if (!primary.isEmpty()) {
        indexes.add(0, new Index(TableDefinition.PRIMARY, true, primary));
      }
      return indexes;
    }

    List<ForeignKey> foreignKeys() throws SQLException {
      Map<String, ForeignKey> byName = new LinkedHashMap<>();
      try (ResultSet row = metaData.getImportedKeys(catalog, schema, table)) {
        while (row.next()) {
          String parent = row.getString("PKTABLE_NAME");
          String name = row.getString("FK_NAME");
          ForeignKey fresh =
              new ForeignKey(
                  name == null ? table + "_" + parent : name,
                  new ArrayList<>(),
                  parent,
                  new ArrayList<>(),
                  RULES.get(row.getInt("UPDATE_RULE")),
                  RULES.get(row.getInt("DELETE_RULE")));
          ForeignKey key = byName.computeIfAbsent(fresh.name(), absent -> fresh);
          key.columns().add(row.getString("FKCOLUMN_NAME"));
          key.parentColumns().add(row.getString("PKCOLUMN_NAME"));
        }
      }
      return List.copyOf(byName.values());
    }
  }
}
