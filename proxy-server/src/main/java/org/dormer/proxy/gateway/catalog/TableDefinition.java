package org.dormer.proxy.gateway.catalog;

import java.util.List;
import org.dormer.proxy.gateway.catalog.Schema.Relation;
import org.jspecify.annotations.Nullable;

/** The columns, indexes and foreign keys of a table or view. */
public record TableDefinition(
    Relation relation, List<Field> fields, List<Index> indexes, List<ForeignKey> foreignKeys) {
  static final String PRIMARY = "PRIMARY";

  /**
   * A column.
   *
   * @param defaultSql in the database's own SQL
   */
  public record Field(
      String name,
      ColumnType type,
      boolean nullable,
      @Nullable String defaultSql,
      boolean autoIncrement) {
    public Field {
      defaultSql = "NULL".equalsIgnoreCase(defaultSql) || autoIncrement ? null : defaultSql;
    }

    /** MySQL shows a literal without its quotes. */
    public @Nullable String defaultValue() {
      return defaultSql != null && defaultSql.matches("'(?:[^']++|'')*+'")
          ? defaultSql.substring(1, defaultSql.length() - 1).replace("''", "'")
          : defaultSql;
    }

    public String extra() {
      return autoIncrement ? "auto_increment" : "";
    }
  }

  /** The primary key is the one that is called {@link #PRIMARY}. */
  public record Index(String name, boolean unique, List<String> columns) {
    boolean isPrimary() {
      return name.equals(PRIMARY);
    }
  }

  record ForeignKey(
      String name,
      List<String> columns,
      String parent,
      List<String> parentColumns,
      String onUpdate,
      String onDelete) {}

  /** PRI, UNI, MUL or nothing, as MySQL marks a column by its indexes. */
  public String keyOf(Field field) {
    String key = "";
    for (Index index : indexes) {
      int position = index.columns().indexOf(field.name());
      if (position >= 0 && index.isPrimary()) {
        return "PRI";
      } else if (position == 0 && !key.equals("UNI")) {
        key = index.unique() && index.columns().size() == 1 ? "UNI" : "MUL";
      }
    }
    return key;
  }
}
