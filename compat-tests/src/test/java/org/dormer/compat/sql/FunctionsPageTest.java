package org.dormer.compat.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.dormer.compat.Answer;
import org.dormer.compat.Backends;
import org.dormer.compat.Scratch;
import org.dormer.rewriter.catalog.Catalog;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the examples of {@code docs/functions.md} on every backend, in the default mode. */
class FunctionsPageTest {
  /**
   * @param label may end in "only on" or "except on" a product
   * @param cells the result as the page writes it, row by row
   */
  private record Example(String label, String query, List<String> cells) {
    boolean holdsOn(String product) {
      return label.contains(", only on ")
          ? label.endsWith(" " + product)
          : !label.endsWith(", except on " + product);
    }
  }

  private static final String PAGE = read(Path.of("..", "docs", "functions.md"));
  private static final Pattern TABLES = Pattern.compile("```sql\n(CREATE [^`]*);\n```");
  private static final Pattern CALL =
      Pattern.compile("(?m)^\\|([^|]*)\\| `([^`]* OVER [^`]*)` (\\|.*)$");
  private static final Pattern QUERY =
      Pattern.compile("```sql\n(SELECT [^`]*)```\n\n.*\n.*\n((?:\\|.*\n)+)");

  @RegisterExtension
  static final Backends backends =
      Backends.with(
          TABLES.matcher(PAGE).results().findFirst().orElseThrow().group(1).split(";\n", -1));

  static List<Scratch> backends() {
    return backends.all();
  }

  @Test
  void hasAnExampleOfEveryFunction() {
    assertThat(
            CALL.matcher(PAGE)
                .results()
                .map(call -> call.group(2).replaceAll("\\(.*", ""))
                .distinct())
        .containsExactlyInAnyOrderElementsOf(Catalog.names());
    assertThat(QUERY.matcher(PAGE).results()).hasSize(PAGE.split("```sql\nSELECT", -1).length - 1);
  }

  @ParameterizedTest
  @MethodSource("backends")
  void showsWhatTheExamplesGive(Scratch backend) throws SQLException {
    String product =
        backend.reader().getMetaData().getDatabaseProductName().replace("MariaDB", "MySQL");
    for (Example example : examples()) {
      if (example.holdsOn(product)) {
        assertResult(example, Answer.of(backend.reader(), example.query()));
      }
    }
  }

  private static void assertResult(Example example, Answer answer) {
    List<String> actual =
        answer.rows().stream().flatMap(row -> row.cells().stream()).map(Object::toString).toList();
    assertThat(actual).as(example.query()).hasSameSizeAs(example.cells());
    for (int i = 0; i < actual.size(); i++) {
      String shown = example.cells().get(i);
      if (shown.matches("[-.0-9]+")) {
        assertThat(Double.parseDouble(actual.get(i)))
            .as(example.query())
            .isCloseTo(Double.parseDouble(shown), within(0.005));
      } else {
        assertThat(actual.get(i)).as(example.query()).isEqualTo(shown.replace('`', '\''));
      }
    }
  }

  private static List<Example> examples() {
    return Stream.concat(
            CALL.matcher(PAGE)
                .results()
                .map(
                    call ->
                        new Example(
                            call.group(1).strip(),
                            "SELECT "
                                + call.group(2)
                                + " FROM t WINDOW w AS (ORDER BY id) ORDER BY id",
                            cells(call.group(3)))),
            QUERY
                .matcher(PAGE)
                .results()
                .map(query -> new Example("", query.group(1), cells(query.group(2)))))
        .toList();
  }

  private static List<String> cells(String rows) {
    return Stream.of(rows.split("\\|", -1))
        .map(String::strip)
        .filter(cell -> !cell.isEmpty())
        .toList();
  }

  private static String read(Path page) {
    try {
      return Files.readString(page);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
