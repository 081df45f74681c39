package org.dormer.proxy.gateway.catalog;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.dormer.proxy.gateway.catalog.Schema.Relation;
import org.dormer.proxy.gateway.catalog.TableDefinition.Field;
import org.dormer.proxy.gateway.catalog.TableDefinition.ForeignKey;
import org.dormer.proxy.gateway.catalog.TableDefinition.Index;
import org.jspecify.annotations.Nullable;

/** What a database contributes to each {@link CatalogTable}. */
record CatalogRows(String database, List<Relation> relations, List<TableDefinition> definitions) {
  /** Values by the names of their columns. A table takes those that it has, and else NULL. */
  record Row(String column, @Nullable Object value, @Nullable Row others) {
    Row with(String another, @Nullable Object itsValue) {
      return new Row(another, itsValue, this);
    }

    @Nullable Object get(String wanted) {
      return column.equals(wanted) ? value : others == null ? null : others.get(wanted);
    }

    boolean isOne(String wanted) {
      return Integer.valueOf(1).equals(get(wanted));
    }

    /** Gives several columns, with spaces between their names, the same value. */
    Row withEach(String columns, Object shared) {
      Row row = this;
      for (String each : columns.split(" ", -1)) {
        row = row.with(each, shared);
      }
      return row;
    }
  }

  List<Row> of(CatalogTable table) {
    List<Row> rows = new ArrayList<>();
    switch (table) {
      case SCHEMATA ->
          rows.add(
              common()
                  .with("DEFAULT_CHARACTER_SET_NAME", "utf8mb4")
                  .with("DEFAULT_COLLATION_NAME", "utf8mb4_general_ci"));
      case TABLES -> relations.forEach(relation -> rows.add(about(relation)));
      case VIEWS -> relations.stream().filter(Relation::view).map(this::about).forEach(rows::add);
      case COLUMNS -> definitions.forEach(each -> columns(each, rows::add));
      case STATISTICS -> definitions.forEach(each -> indexColumns(each, rows::add));
      case KEY_COLUMN_USAGE -> rows.addAll(keyColumns());
      case TABLE_CONSTRAINTS -> rows.addAll(keys("ORDINAL_POSITION"));
      case REFERENTIAL_CONSTRAINTS -> rows.addAll(keys("POSITION_IN_UNIQUE_CONSTRAINT"));
      case ROUTINES, KEYWORDS -> {}
    }
    return rows;
  }

  private Row common() {
    return new Row("SCHEMA_NAME", database, null)
        .withEach("CATALOG_NAME TABLE_CATALOG CONSTRAINT_CATALOG UNIQUE_CONSTRAINT_CATALOG", "def")
        .withEach("TABLE_SCHEMA INDEX_SCHEMA", database)
        .withEach("CONSTRAINT_SCHEMA UNIQUE_CONSTRAINT_SCHEMA", database)
        .withEach("TABLE_COMMENT COLUMN_COMMENT INDEX_COMMENT COMMENT GENERATION_EXPRESSION", "");
  }

  private Row about(Relation relation) {
    return common().with("TABLE_NAME", relation.name()).with("TABLE_TYPE", relation.type());
  }

  private void columns(TableDefinition table, Consumer<Row> rows) {
    Row shared = about(table.relation());
    int position = 0;
    for (Field field : table.fields()) {
      ColumnType type = field.type();
      rows.accept(
          shared
              .with("COLUMN_NAME", field.name())
              .with("ORDINAL_POSITION", ++position)
              .with("COLUMN_DEFAULT", field.defaultValue())
              .with("IS_NULLABLE", field.nullable() ? "YES" : "NO")
              .with("DATA_TYPE", type.name())
              .with("CHARACTER_MAXIMUM_LENGTH", type.length())
              .with("CHARACTER_OCTET_LENGTH", type.octets())
              .with("NUMERIC_PRECISION", type.precision())
              .with("NUMERIC_SCALE", type.scale())
              .with("DATETIME_PRECISION", type.name().equals("datetime") ? 0 : null)
              .with("CHARACTER_SET_NAME", type.collation() == null ? null : "utf8mb4")
              .with("COLLATION_NAME", type.collation())
              .with("COLUMN_TYPE", type.sql())
              .with("COLUMN_KEY", table.keyOf(field))
              .with("EXTRA", field.extra()));
    }
  }

  private void indexColumns(TableDefinition table, Consumer<Row> rows) {
    for (Index index : table.indexes()) {
      Row shared =
          about(table.relation())
              .withEach("INDEX_NAME CONSTRAINT_NAME", index.name())
              .with("NON_UNIQUE", index.unique() ? 0 : 1)
              .with("CONSTRAINT_TYPE", index.isPrimary() ? "PRIMARY KEY" : "UNIQUE")
              .with("INDEX_TYPE", "BTREE");
      int position = 0;
      for (String column : index.columns()) {
        rows.accept(
            shared
                .with("COLUMN_NAME", column)
                .withEach("SEQ_IN_INDEX ORDINAL_POSITION", ++position));
      }
    }
  }

  private void foreignKeyColumns(TableDefinition table, Consumer<Row> rows) {
    for (ForeignKey key : table.foreignKeys()) {
      Row shared =
          about(table.relation())
              .with("CONSTRAINT_NAME", key.name())
              .with("CONSTRAINT_TYPE", "FOREIGN KEY")
              .with("REFERENCED_TABLE_SCHEMA", database)
              .with("REFERENCED_TABLE_NAME", key.parent())
              .with("UPDATE_RULE", key.onUpdate())
              .with("DELETE_RULE", key.onDelete());
      for (int i = 0; i < key.columns().size(); i++) {
        rows.accept(
            shared
                .with("COLUMN_NAME", key.columns().get(i))
                .with("REFERENCED_COLUMN_NAME", key.parentColumns().get(i))
                .withEach("ORDINAL_POSITION POSITION_IN_UNIQUE_CONSTRAINT", i + 1));
      }
    }
  }

  /** A row for each column of each primary, unique and foreign key. */
  private List<Row> keyColumns() {
    List<Row> rows = new ArrayList<>();
    for (TableDefinition table : definitions) {
      indexColumns(table, rows::add);
      foreignKeyColumns(table, rows::add);
    }
    rows.removeIf(row -> row.isOne("NON_UNIQUE"));
    return rows;
  }

  /** One row for each key that numbers its columns in this way. */
  private List<Row> keys(String position) {
    return keyColumns().stream().filter(row -> row.isOne(position)).toList();
  }
}
