package org.dormer.compat.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.dormer.compat.Backends;
import org.dormer.compat.DriverAndRelay;
import org.dormer.compat.Scratch;
import org.dormer.compat.sql.Page.Example;
import org.dormer.rewriter.function.FunctionCatalog;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the examples of {@code docs/functions.md} on every backend, in the default mode. */
@DriverAndRelay
class FunctionsPageTest {
  private static final Page PAGE = Page.read("functions.md");

  /** A label, which may end in "only on" or "except on" a product, a call, and its values. */
  private static final List<MatchResult> CALLS =
      Pattern.compile("(?m)^\\|([^|]*)\\| `([^`]* OVER [^`]*)` (\\|.*)$")
          .matcher(PAGE.text())
          .results()
          .toList();

  @RegisterExtension static final Backends backends = Backends.with(PAGE.setUp());

  static List<Scratch> backends() {
    return backends.all();
  }

  @Test
  void hasAnExampleOfEveryFunction() {
    assertThat(CALLS.stream().map(call -> call.group(2).replaceAll("\\(.*", "")).distinct())
        .containsExactlyInAnyOrderElementsOf(FunctionCatalog.names());
  }

  @ParameterizedTest
  @MethodSource("backends")
  void showsWhatTheExamplesGive(Scratch backend) throws SQLException {
    String product =
        backend.reader().getMetaData().getDatabaseProductName().replace("MariaDB", "MySQL");
    for (MatchResult call : CALLS) {
      if (holdsOn(product, call.group(1).strip())) {
        String query = "SELECT " + call.group(2) + " FROM t WINDOW w AS (ORDER BY id) ORDER BY id";
        new Example(query, call.group(3).replace("; ", "|")).assertShownBy(backend.reader());
      }
    }
    for (Example example : PAGE.examples()) {
      example.assertShownBy(backend.reader());
    }
  }

  private static boolean holdsOn(String product, String label) {
    return label.contains(", only on ")
        ? label.endsWith(" " + product)
        : !label.endsWith(", except on " + product);
  }
}
