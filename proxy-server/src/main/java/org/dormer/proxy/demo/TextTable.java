package org.dormer.proxy.demo;

import static java.util.stream.Collectors.joining;

import java.io.PrintWriter;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A result laid out in columns, with numbers to the right. */
record TextTable(List<Column> columns) {
  /** The first cell is the label. */
  static final class Column {
    private final List<String> cells = new ArrayList<>();
    private boolean numeric;

    void add(@Nullable Object value) {
      numeric |= value instanceof Number;
      cells.add(
          value instanceof Double real
              ? String.format(Locale.ROOT, "%.2f", real)
              : value == null ? "NULL" : value.toString());
    }

    int width() {
      return cells.stream().mapToInt(String::length).max().orElseThrow();
    }

    String padded(int row) {
      String padding = " ".repeat(width() - cells.get(row).length());
      return numeric ? padding + cells.get(row) : cells.get(row) + padding;
    }
  }

  static TextTable of(ResultSet result) throws SQLException {
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < result.getMetaData().getColumnCount(); i++) {
      columns.add(new Column());
      columns.get(i).add(result.getMetaData().getColumnLabel(i + 1));
    }
    while (result.next()) {
      for (int i = 0; i < columns.size(); i++) {
        columns.get(i).add(result.getObject(i + 1));
      }
    }
    return new TextTable(columns);
  }

  void print(PrintWriter out) {
    String rule =
        columns.stream()
            .map(column -> "-".repeat(column.width()))
            .collect(joining("-+-", "+-", "-+"));
    out.println(rule);
    out.println(line(0));
    out.println(rule);
    IntStream.range(1, columns.get(0).cells.size()).mapToObj(this::line).forEach(out::println);
    out.println(rule);
  }

  private String line(int row) {
    return columns.stream().map(column -> column.padded(row)).collect(joining(" | ", "| ", " |"));
  }
}
