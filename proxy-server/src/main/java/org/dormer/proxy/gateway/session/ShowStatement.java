package org.dormer.proxy.gateway.session;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.dormer.proxy.gateway.catalog.CreateStatement;
import org.dormer.proxy.gateway.catalog.Schema;
import org.dormer.proxy.gateway.catalog.TableDefinition;
import org.dormer.proxy.gateway.database.ClientConnection;
import org.dormer.proxy.gateway.statement.TokenCursor;
import org.dormer.proxy.protocol.ResultSetReply;
import org.jspecify.annotations.Nullable;

/** Answers SHOW and DESCRIBE. */
record ShowStatement(TokenCursor words, ClientConnection connection, SystemVariables variables) {
  /** Reads what follows SHOW. */
  ResultSetReply show() throws SQLException {
    boolean full = words.take("FULL");
    if (words.take("DATABASES") || words.take("SCHEMAS")) {
      return filtered(List.of("Database"), List.of(List.of(connection.database().name())));
    } else if (words.take("TABLES")) {
      return tables(full);
    } else if (words.take("COLUMNS") || words.take("FIELDS")) {
      expectFrom();
      return columns(full);
    } else if (words.take("INDEX") || words.take("INDEXES") || words.take("KEYS")) {
      expectFrom();
      return indexes();
    } else if (words.take("CREATE", "TABLE")) {
      return creation();
    } else if (words.take("WARNINGS") || words.take("ERRORS")) {
      return filtered(List.of("Level", "Code", "Message"), List.of());
    } else if (!words.take("SESSION", "VARIABLES") && !words.take("GLOBAL", "VARIABLES")) {
      words.expect("VARIABLES");
    }
    List<List<?>> rows = new ArrayList<>();
    variables.all().forEach((name, value) -> rows.add(List.of(name, Objects.toString(value, ""))));
    return filtered(List.of("Variable_name", "Value"), rows);
  }

  private ResultSetReply tables(boolean full) throws SQLException {
    database();
    int width = full ? 2 : 1;
    List<List<?>> rows = new ArrayList<>();
    for (Schema.Relation table : connection.relations()) {
      rows.add(List.of(table.name(), table.type()).subList(0, width));
    }
    List<String> labels = List.of("Tables_in_" + connection.database().name(), "Table_type");
    return filtered(labels.subList(0, width), rows);
  }

  /** Reads from the table's name on. */
  ResultSetReply columns(boolean full) throws SQLException {
    TableDefinition table = table();
    List<List<?>> rows = new ArrayList<>();
    for (TableDefinition.Field field : table.fields()) {
      List<@Nullable String> row =
          new ArrayList<>(
              Arrays.asList(
                  field.name(),
                  field.type().sql(),
                  field.nullable() ? "YES" : "NO",
                  table.keyOf(field),
                  field.defaultValue(),
                  field.extra()));
      if (full) {
        row.add(2, field.type().collation());
        row.addAll(List.of("", ""));
      }
      rows.add(row);
    }
    String labels =
        full
            ? "Field Type Collation Null Key Default Extra Privileges Comment"
            : "Field Type Null Key Default Extra";
    return filtered(List.of(labels.split(" ")), rows);
  }

  private ResultSetReply indexes() throws SQLException {
    TableDefinition table = table();
    List<List<?>> rows = new ArrayList<>();
    for (TableDefinition.Index index : table.indexes()) {
      long position = 0;
      for (String column : index.columns()) {
        List<@Nullable Object> row = new ArrayList<>();
        Collections.addAll(row, table.relation().name(), index.unique() ? 0L : 1L, index.name());
        Collections.addAll(row, ++position, column, null, null, null, null, null, "BTREE", "", "");
        rows.add(row);
      }
    }
    String labels =
        "Table Non_unique Key_name Seq_in_index Column_name Collation Cardinality Sub_part Packed"
            + " Null Index_type Comment Index_comment";
    return filtered(List.of(labels.split(" ")), rows);
  }

  private ResultSetReply creation() throws SQLException {
    TableDefinition table = table();
    String kind = table.relation().view() ? "View" : "Table";
    return filtered(
        List.of(kind, "Create " + kind),
        List.of(List.of(table.relation().name(), CreateStatement.of(table))));
  }

  private void expectFrom() throws SQLException {
    if (!words.take("IN")) {
      words.expect("FROM");
    }
  }

  private TableDefinition table() throws SQLException {
    String table = words.text();
    if (words.take(".")) {
      connection.database().checkName(table);
      table = words.text();
    }
    database();
    return connection.define(table);
  }

  private void database() throws SQLException {
    if (words.take("FROM") || words.take("IN")) {
      connection.database().checkName(words.text());
    }
  }

  /** Applies the LIKE or WHERE that ends the statement. */
  private ResultSetReply filtered(List<String> labels, List<List<?>> rows) throws SQLException {
    Predicate<List<?>> filter = row -> true;
    if (words.take("LIKE")) {
      filter = matches(0, like(words.text()));
    } else if (words.take("WHERE")) {
      filter = condition(labels);
      while (words.take("OR")) {
        filter = filter.or(condition(labels));
      }
    }
    words.expectEnd();
    return connection.result(labels, rows.stream().filter(filter).toList());
  }

  private Predicate<List<?>> condition(List<String> labels) throws SQLException {
    String name = words.text();
    int column = labels.stream().map(name::equalsIgnoreCase).toList().indexOf(true);
    if (column < 0) {
      throw words.unexpected();
    } else if (words.take("LIKE")) {
      return matches(column, like(words.text()));
    } else if (words.take("=")) {
      return matches(column, Pattern.quote(words.text()));
    }
    words.expect("IN", "(");
    List<String> choices = new ArrayList<>();
    do {
      choices.add(Pattern.quote(words.text()));
    } while (words.take(","));
    words.expect(")");
    return matches(column, String.join("|", choices));
  }

  private static Predicate<List<?>> matches(int column, String regex) {
    Pattern pattern = Pattern.compile("(?isu)" + regex);
    return row ->
        row.get(column) != null && pattern.matcher(String.valueOf(row.get(column))).matches();
  }

  /** The groups are atomic, so that many percent signs cost no exponential time. */
  private static String like(String pattern) {
    StringBuilder regex = new StringBuilder("(?>");
    int[] characters = pattern.codePoints().toArray();
    for (int i = 0; i < characters.length; i++) {
      if (characters[i] == '%') {
        regex.append(")(?>.*?");
      } else if (characters[i] == '_') {
        regex.append('.');
      } else {
        i += characters[i] == '\\' && i + 1 < characters.length ? 1 : 0;
        regex.append(Pattern.quote(Character.toString(characters[i])));
      }
    }
    return regex.append("\\z)").toString();
  }
}
