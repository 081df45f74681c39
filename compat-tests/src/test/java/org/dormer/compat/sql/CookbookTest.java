package org.dormer.compat.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.dormer.compat.Backends;
import org.dormer.compat.DriverAndRelay;
import org.dormer.compat.Scratch;
import org.dormer.compat.sql.Page.Example;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs {@code docs/cookbook.md} on every backend. The modern ones answer for themselves. */
@DriverAndRelay
class CookbookTest {
  private static final Page PAGE = Page.read("cookbook.md");

  @RegisterExtension static final Backends backends = Backends.with(PAGE.setUp());

  static List<Scratch> backends() {
    return backends.all();
  }

  @ParameterizedTest
  @MethodSource("backends")
  void showsWhatTheRecipesGive(Scratch backend) throws SQLException {
    assertThat(PAGE.examples()).isNotEmpty();
    for (Example recipe : PAGE.examples()) {
      // A write may stand before the query that shows its effect.
      List<String> steps = List.of(recipe.query().split(";\n(?=.)", -1));
      for (String write : steps.subList(0, steps.size() - 1)) {
        try (Statement statement = backend.owner().createStatement()) {
          statement.execute(write);
        }
      }
      new Example(steps.get(steps.size() - 1), recipe.rows()).assertShownBy(backend.owner());
    }
  }
}
