package org.dormer.compat.random;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.Backends;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.dormer.compat.relay.TestRelay;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The functions and offsets that MySQL and SQLite lack, over random frames, against DuckDB. {@code
 * -Doracle.queries} and {@code -Doracle.seed} make a longer or another run.
 */
class DuckDbOracleTest {
  private static final int QUERIES = Integer.getInteger("oracle.queries", 25);
  private static final long SEED = Long.getLong("oracle.seed", 1);
  private static final int ROWS = 40;
  private static final String[] TABLE = table(new Random(SEED));

  @RegisterExtension static final Backends backends = Backends.with(TABLE);

  static List<Scratch> backends() {
    return backends.all();
  }

  @ParameterizedTest
  @MethodSource("backends")
  void theDriverAnswersAsDuckDbDoes(Scratch backend) throws SQLException {
    compare(backend.reader(), Backends.isSqlite(backend), SEED + backends.all().indexOf(backend));
  }

  @Test
  void soDoesARelayWithTheSmallestBudget() throws SQLException, IOException {
    try (TestRelay relay = new TestRelay().withMemory(1 << 10);
        Scratch mysql = Scratch.on(Server.MYSQL_5_7).with(TABLE)) {
      compare(
          mysql.connectThrough(relay.start(Server.MYSQL_5_7.port()), Account.READER), false, -SEED);
    }
  }

  private static void compare(Connection subject, boolean sqlite, long seed) throws SQLException {
    Random random = new Random(seed);
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckDb.createStatement()) {
      // This has it aggregate each frame from scratch.
      statement.execute("SET debug_window_mode = 'separate'");
      for (String sql : TABLE) {
        statement.execute(sql);
      }
      for (int query = 0; query < QUERIES; query++) {
        List<OracleCall> calls = OracleCall.draw(random, sqlite);
        assertSame(
            calls,
            Answer.of(duckDb, select(calls.stream().map(OracleCall::duckDb))),
            Answer.of(subject, select(calls.stream().map(OracleCall::dormer))));
      }
    }
  }

  private static String select(Stream<String> calls) {
    return calls.collect(Collectors.joining(", ", "SELECT ", " FROM t ORDER BY id"));
  }

  /** Types differ between the engines, and DuckDB gives NaN where SQL gives NULL. */
  private static void assertSame(List<OracleCall> calls, Answer expected, Answer actual) {
    assertThat(actual.rows()).hasSize(ROWS);
    for (int row = 0; row < ROWS; row++) {
      for (int column = 0; column < calls.size(); column++) {
        String wanted =
            expected.rows().get(row).cells().get(column).toString().replace("NaN", "NULL");
        String found = actual.rows().get(row).cells().get(column).toString();
        String where = "row " + row + " of " + calls.get(column);
        if (Stream.of(wanted, found)
            .anyMatch(cell -> cell.equals("NULL") || cell.startsWith("'"))) {
          assertThat(found).as(where).isEqualTo(wanted);
        } else {
          assertThat(Double.parseDouble(found))
              .as(where)
              .isCloseTo(Double.parseDouble(wanted), within(1e-8));
        }
      }
    }
  }

  /** {@code u} has no ties, and {@code n} is small and never NULL. */
  private static String[] table(Random random) {
    UnaryOperator<String> orNull = value -> random.nextInt(5) == 0 ? "NULL" : value;
    return new String[] {
      "CREATE TABLE t (id INT, u INT, p INT, k INT, n INT, v INT, x DOUBLE, d DECIMAL(6,2), s VARCHAR(5))",
      IntStream.range(0, ROWS)
          .mapToObj(
              id ->
                  String.join(
                      ", ",
                      "(" + id,
                      Integer.toString(id * 37 % 67),
                      Integer.toString(random.nextInt(3)),
                      orNull.apply(Integer.toString(random.nextInt(12))),
                      Integer.toString(random.nextInt(5)),
                      orNull.apply(Integer.toString(random.nextInt(7) - 2)),
                      orNull.apply(Double.toString(random.nextInt(20) / 4.0)),
                      orNull.apply(BigDecimal.valueOf(random.nextInt(9) * 7L, 2).toString()),
                      orNull.apply("'" + "abcde".substring(random.nextInt(5)) + "'") + ")"))
          .collect(Collectors.joining(", ", "INSERT INTO t VALUES ", ""))
    };
  }
}
