package org.dormer.proxy.gateway.catalog;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.StringJoiner;
import org.dormer.proxy.gateway.catalog.TableDefinition.Field;
import org.dormer.proxy.gateway.catalog.TableDefinition.ForeignKey;
import org.dormer.proxy.gateway.catalog.TableDefinition.Index;

/** The text of SHOW CREATE TABLE. Tools parse it, so it keeps MySQL's layout under ANSI_QUOTES. */
public final class CreateStatement {
  private CreateStatement() {}

  public static String of(TableDefinition table) {
    String name = quote(table.relation().name());
    if (table.relation().view()) {
      return "CREATE ALGORITHM=UNDEFINED VIEW " + name + " /* The gateway omits the query. */";
    }
    StringJoiner lines =
        new StringJoiner(",\n  ", "CREATE TABLE " + name + " (\n  ", "\n) DEFAULT CHARSET=utf8mb4");
    table.fields().forEach(field -> lines.add(line(field)));
    table.indexes().forEach(index -> lines.add(line(index)));
    table.foreignKeys().forEach(key -> lines.add(line(key)));
    return lines.toString();
  }

  private static String line(Field field) {
    String initial = field.defaultSql();
    return quote(field.name())
        + " "
        + field.type().sql()
        + (field.nullable() ? "" : " NOT NULL")
        + (initial == null ? "" : " DEFAULT " + defaultClause(initial))
        + (field.autoIncrement() ? " AUTO_INCREMENT" : "");
  }

  private static String defaultClause(String sql) {
    if (sql.matches("[-+]?[\\d.]+")) {
      return "'" + sql + "'";
    }
    String escaped = sql.replace("\\", "\\\\").replace("\n", "\\n");
    return sql.matches("(?s)'.*'|\\w+") ? escaped : "(" + escaped + ")";
  }

  private static String line(Index index) {
    String kind = (index.unique() ? "UNIQUE KEY " : "KEY ") + quote(index.name());
    return (index.isPrimary() ? "PRIMARY KEY" : kind) + " " + list(index.columns(), ",");
  }

  private static String line(ForeignKey key) {
    return "CONSTRAINT %s FOREIGN KEY %s REFERENCES %s %s%s%s"
        .formatted(
            quote(key.name()),
            list(key.columns(), ", "),
            quote(key.parent()),
            list(key.parentColumns(), ", "),
            rule("DELETE", key.onDelete()),
            rule("UPDATE", key.onUpdate()));
  }

  private static String rule(String event, String action) {
    return action.equals("NO ACTION") ? "" : " ON " + event + " " + action;
  }

  private static String list(List<String> names, String separator) {
    return names.stream().map(CreateStatement::quote).collect(joining(separator, "(", ")"));
  }

  private static String quote(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }
}
