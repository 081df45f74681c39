package org.dormer.compat.limits;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.Java;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.dormer.compat.Sqlite;
import org.dormer.evaluator.spill.MemoryBudget;
import org.dormer.rewriter.backend.Product;
import org.dormer.rewriter.session.Mode;
import org.dormer.rewriter.session.Route;
import org.dormer.rewriter.session.Session;
import org.dormer.rewriter.session.Settings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
class LimitsTest {
  private static final String WINDOW = "COUNT(*) OVER ()";

  @RegisterExtension static final Scratch sqlite = Scratch.on(Sqlite.OLD).with(Shape.TABLE);
  @RegisterExtension static final Scratch mariadb = Scratch.on(Server.MARIADB).with(Shape.TABLE);

  @ParameterizedTest
  @CsvSource({
    "SELECT, (, COUNT(*) OVER (), ), 500 levels",
    "SELECT, ABS(, COUNT(*) OVER (), ), 500 levels",
    "SELECT, NOT, COUNT(*) OVER (), '', 500 levels",
    "SELECT, '', COUNT(*) OVER (), + 1, 500 levels",
    "SELECT, CASE WHEN 1 THEN, COUNT(*) OVER (), END, 500 levels",
    "SELECT, SUM(1) OVER (ORDER BY, 1, ), 500 levels",
    "'', (, SELECT COUNT(*) OVER (), ), 100 parentheses",
    "'', SELECT * FROM (, SELECT COUNT(*) OVER (), ) d, 100 parentheses",
    "'', SELECT (, SELECT COUNT(*) OVER (), ), 100 parentheses",
    "SELECT COUNT(*) OVER () FROM, '', t, JOIN t, 64 tables"
  })
  void deepNestingIsRefused(String head, String open, String core, String close, String limit) {
    int depth = 5_000;
    String sql = head + (" " + open).repeat(depth) + " " + core + (" " + close).repeat(depth);
    assertThatThrownBy(() -> Answer.of(sqlite.reader(), sql)).hasMessageContaining(limit);
  }

  @Test
  void tooManyWindowsAreRefused() {
    assertThatThrownBy(() -> Answer.of(sqlite.reader(), Shape.WINDOWS.sql(501)))
        .hasMessageContaining("at most 500 windows");
  }

  @Test
  void aValueThatFitsNoPacketIsRefusedOnlyIfItMustGoBack() throws SQLException {
    Connection connection = mariadb.connect(Account.READER, "dormer.mode=always");
    String large = "FIRST_VALUE(CAST(REPEAT('a', @@max_allowed_packet DIV 2) AS BINARY)) OVER ()";
    assertThat(Answer.of(connection, "SELECT " + large + " IS NULL").lines())
        .containsExactly("(0)");
    assertThatThrownBy(() -> Answer.of(connection, "SELECT CRC32(" + large + ")"))
        .hasMessageContaining("does not fit");
  }

  @Test
  void hugeStatementsNeedLittleMemory() throws IOException, InterruptedException, SQLException {
    String output =
        Java.run(
            "-Xmx64m",
            "-classpath",
            Sqlite.OLD.classPath().stream()
                .map(Path::toString)
                .collect(joining(File.pathSeparator)),
            SmallHeap.class.getName(),
            sqlite.url(Account.READER));
    assertThat(output).contains("all as stated");
  }

  static final class SmallHeap {
    private SmallHeap() {}

    public static void main(String[] arguments) throws SQLException {
      String values = ",1".repeat(3_000_000);
      for (String head :
          List.of("SELECT COUNT(*) over, window", "SELECT 1 GROUP BY 1 WITH ROLLUP")) {
        assertPasses("5.7.20", head + values);
      }
      assertPasses("8.4.2", "SELECT " + WINDOW + values);
      try (Connection connection = DriverManager.getConnection(arguments[0])) {
        assertThatThrownBy(() -> Answer.of(connection, "SELECT " + WINDOW + values))
            .hasMessageContaining("at most 1,000,000 words");
        assertThatThrownBy(() -> Answer.of(connection, "SELECT " + WINDOW + " ".repeat(16 << 20)))
            .hasMessageContaining("at most 16,777,216 characters");
      }
      System.out.println("all as stated");
    }

    private static void assertPasses(String version, String sql) throws SQLException {
      Settings settings =
          new Settings(Mode.AUTO, new MemoryBudget(0), Path.of("unused"), 0, false, true);
      assertThat(new Session(new Product("MySQL", version), settings).route(sql, null))
          .isInstanceOf(Route.PassThrough.class);
    }
  }
}
