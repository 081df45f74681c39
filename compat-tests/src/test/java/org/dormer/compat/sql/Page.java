package org.dormer.compat.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.dormer.compat.Answer;

/**
 * A page of {@code docs/} that creates tables, and shows each query's result in a table below it.
 */
record Page(String text) {
  private static final Pattern TABLES = Pattern.compile("```sql\n(CREATE [^`]*);\n```");
  private static final Pattern QUERY =
      Pattern.compile("```sql\n((?!CREATE)[^`]*)```\n\n.*\n.*\n((?:\\|.*\n)+)");

  /** A query, and the rows of its result as the page writes them. */
  record Example(String query, String rows) {
    /** Numbers are shown to two decimals, and text between backticks. */
    void assertShownBy(Connection connection) throws SQLException {
      List<String> cells =
          Stream.of(rows.split("\\|", -1))
              .map(String::strip)
              .filter(cell -> !cell.isEmpty())
              .toList();
      List<String> actual =
          Answer.of(connection, query).rows().stream()
              .flatMap(row -> row.cells().stream())
              .map(Object::toString)
              .toList();
      assertThat(actual).as(query).hasSameSizeAs(cells);
      for (int i = 0; i < actual.size(); i++) {
        String shown = cells.get(i);
        if (shown.matches("[-.0-9]+")) {
          assertThat(Double.parseDouble(actual.get(i)))
              .as(query)
              .isCloseTo(Double.parseDouble(shown), within(0.005));
        } else {
          assertThat(actual.get(i)).as(query).isEqualTo(shown.replace('`', '\''));
        }
      }
    }
  }

  static Page read(String name) {
    try {
      return new Page(Files.readString(Path.of("..", "docs", name)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The statements of the blocks that start with CREATE. */
  String[] setUp() {
    return TABLES
        .matcher(text)
        .results()
        .flatMap(block -> Stream.of(block.group(1).split(";\n", -1)))
        .toArray(String[]::new);
  }

  /** Every other block of SQL. It is a failure if one has no result. */
  List<Example> examples() {
    List<Example> examples =
        QUERY
            .matcher(text)
            .results()
            .map(query -> new Example(query.group(1), query.group(2)))
            .toList();
    assertThat(examples).hasSize(text.split("```sql\n(?!CREATE)", -1).length - 1);
    return examples;
  }
}
