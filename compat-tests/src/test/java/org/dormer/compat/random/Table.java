package org.dormer.compat.random;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A table's column types and its rows of literals, both by column name.
 *
 * @param indexes the keys of each secondary index, such as {@code a, b DESC}
 */
record Table(
    String name, Map<String, String> types, List<Map<String, String>> rows, List<String> indexes) {
  List<String> setUp(Grammar grammar) {
    List<String> statements = new ArrayList<>();
    statements.add("DROP TABLE IF EXISTS " + name);
    statements.add(
        types.entrySet().stream()
            .map(column -> (column.getKey() + " " + column.getValue()).strip())
            .collect(joining(", ", "CREATE TABLE " + name + " (", ")")));
    if (!rows.isEmpty()) {
      statements.add(
          rows.stream()
              .map(row -> types.keySet().stream().map(row::get).collect(joining(", ", "(", ")")))
              .collect(joining(", ", grammar.insert() + " INTO " + name + " VALUES ", "")));
    }
    for (int i = 0; i < indexes.size(); i++) {
      statements.add("CREATE INDEX %s%d ON %1$s (%3$s)".formatted(name, i, indexes.get(i)));
    }
    return statements;
  }

  Table withRows(List<Map<String, String>> others) {
    return new Table(name, types, others, indexes);
  }

  Table withIndexes(List<String> others) {
    return new Table(name, types, rows, others);
  }

  Table withOnlyColumnsOf(String sql) {
    Map<String, String> used = new LinkedHashMap<>(types);
    used.keySet().removeIf(column -> !column.equals("id") && !sql.contains(column));
    return new Table(
        name,
        used,
        rows,
        indexes.stream()
            .filter(
                keys ->
                    Stream.of(keys.split(", ", -1))
                        .allMatch(key -> used.containsKey(key.replaceAll("[ (].*", ""))))
            .toList());
  }
}
