package org.dormer.proxy.gateway.catalog;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.dormer.proxy.gateway.catalog.TableDefinition.Field;
import org.dormer.proxy.gateway.catalog.TableDefinition.ForeignKey;
import org.dormer.proxy.gateway.catalog.TableDefinition.Index;

/** Asks SQLite itself: sqlite-jdbc invents lengths, and parses keys out of a table's SQL. */
record SqliteSchema(Connection connection) implements Schema {
  private static final String RELATIONS =
      "SELECT name, type = 'view' FROM %s WHERE type IN ('table', 'view') AND %s ORDER BY name";

  /** An INTEGER key is the row's id unless it needs an index of its own. */
  private static final String FIELDS =
      """
      SELECT name, type, NOT `notnull`, dflt_value,
        pk > 0 AND NOT EXISTS (SELECT 1 FROM pragma_index_list(?1) WHERE origin = 'pk')
      FROM pragma_table_xinfo(?1) WHERE hidden <> 1""";

  /** MySQL cannot express an index on an expression, nor for one on some rows only. */
  private static final String INDEXES =
      """
      SELECT name, `unique` AND NOT partial FROM pragma_index_list(?) list
      WHERE origin <> 'pk' AND NOT EXISTS (SELECT 1 FROM pragma_index_info(list.name) WHERE cid < 0)
      ORDER BY name""";

  @Override
  public List<Relation> relations() throws SQLException {
    return relations("sqlite_schema", "name NOT LIKE ? ESCAPE '!'", "sqlite!_%");
  }

  /** As in MySQL, a temporary table is in no list, and yet hides another of its name. */
  @Override
  public Optional<Relation> find(String name) throws SQLException {
    List<Relation> found = relations("sqlite_temp_schema", "name = ? COLLATE NOCASE", name);
    found.addAll(relations("sqlite_schema", "name = ? COLLATE NOCASE", name));
    return found.stream().findFirst();
  }

  private List<Relation> relations(String source, String condition, String name)
      throws SQLException {
    return ask(
        RELATIONS.formatted(source, condition),
        row -> new Relation(row.getString(1), row.getBoolean(2)),
        name);
  }

  @Override
  public TableDefinition define(Relation relation) throws SQLException {
    String table = relation.name();
    List<Field> fields =
        ask(
            FIELDS,
            row ->
                new Field(
                    row.getString(1),
                    ColumnType.ofSqlite(row.getString(2)),
                    row.getBoolean(3) && !row.getBoolean(5),
                    row.getString(4),
                    row.getBoolean(5)),
            table);
    return new TableDefinition(relation, fields, indexes(table), foreignKeys(table));
  }

  private List<Index> indexes(String table) throws SQLException {
    List<Index> indexes = new ArrayList<>();
    List<String> key = primaryKey(table);
    if (!key.isEmpty()) {
      indexes.add(new Index(TableDefinition.PRIMARY, true, key));
    }
    indexes.addAll(
        ask(
            INDEXES,
            row ->
                new Index(
                    row.getString(1),
                    row.getBoolean(2),
                    names(
                        "SELECT name FROM pragma_index_info(?) ORDER BY seqno", row.getString(1))),
            table));
    return indexes;
  }

  private List<String> primaryKey(String table) throws SQLException {
    return names("SELECT name FROM pragma_table_xinfo(?) WHERE pk > 0 ORDER BY pk", table);
  }

  private List<ForeignKey> foreignKeys(String table) throws SQLException {
    String part = "SELECT `%s` FROM pragma_foreign_key_list(?) WHERE id = ? ORDER BY seq";
    List<ForeignKey> keys =
        ask(
            "SELECT id, `table`, `to` IS NULL, on_update, on_delete"
                + " FROM pragma_foreign_key_list(?) WHERE seq = 0",
            row ->
                new ForeignKey(
                    table + "_ibfk_" + (row.getInt(1) + 1),
                    names(part.formatted("from"), table, row.getInt(1)),
                    row.getString(2),
                    row.getBoolean(3)
                        ? primaryKey(row.getString(2))
                        : names(part.formatted("to"), table, row.getInt(1)),
                    row.getString(4),
                    row.getString(5)),
            table);
    // SQLite lets a key refer to a table that does not exist.
    keys.removeIf(key -> key.columns().size() != key.parentColumns().size());
    return keys;
  }

  private List<String> names(String sql, Object... arguments) throws SQLException {
    return ask(sql, row -> row.getString(1), arguments);
  }

  private <T> List<T> ask(String sql, MetadataRows.Reader<T> reader, Object... arguments)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < arguments.length; i++) {
        statement.setObject(i + 1, arguments[i]);
      }
      return MetadataRows.of(statement.executeQuery(), reader);
    }
  }
}
