package org.dormer.compat.random;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.Comparison;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.dormer.compat.random.Vocabulary.Pair;
import org.dormer.compat.relay.TestRelay;
import org.junit.jupiter.api.Test;

/**
 * A window that changes nothing is slipped into ordinary queries, and the answer must stay that of
 * the old engine. Where it does not, the modern engine decides.
 */
class IdleWindowTest {
  private static final int QUERIES_PER_SEED = 100;

  /** A TIME that is read as a date falls on the current day. */
  private static final String ONE_DAY = "sessionVariables=timestamp=1750000000";

  /** Connector/J would fail on the year 0000. */
  private static final String YEARS = "yearIsDateType=false";

  /** Marks a query that the backend finishes, and for which it may need a temporary table. */
  private static final String BY_OWNER = "/* owner */";

  /** Documented: JSON that holds bytes or a zero date, and a BIT that is compared with JSON. */
  private static final Pattern REFUSALS =
      Pattern.compile(
          "no SQL makes the (BLOB|BIT|DATE|DATETIME|TIMESTAMP) |is BIT, and Dormer cannot tell");

  /**
   * One way to Dormer, and the two engines by themselves with the same client options.
   *
   * @param prepared whether statements are prepared, with their {@link Parameters} bound
   */
  private record Way(
      String name,
      boolean prepared,
      Connection reader,
      Connection owner,
      Connection old,
      Connection modern) {}

  /** An answer, or else an error. */
  private record Outcome(Answer answer, String error) {
    static Outcome of(Connection connection, String sql, boolean prepared) {
      try {
        return new Outcome(
            prepared
                ? Answer.ofPrepared(
                    connection, Parameters.withPlaceholders(sql), Parameters.values(sql).toArray())
                : Answer.of(connection, Parameters.inlined(sql)),
            null);
      } catch (SQLException | NumberFormatException e) {
        // Connector/J throws the latter where a server sends the bytes of a BIT as a DECIMAL.
        return new Outcome(null, e.toString());
      }
    }

    Optional<String> differenceFrom(Outcome expected, boolean ordered) {
      if (answer != null && expected.answer != null) {
        return answer.differenceFrom(expected.answer, ordered);
      } else if (answer != null) {
        return Optional.of("expected " + expected.error);
      }
      return expected.answer == null ? Optional.empty() : Optional.of(error);
    }
  }

  @Test
  void sqlite() throws SQLException, IOException {
    try (Comparison engines = Comparison.sqlite()) {
      Scratch old = engines.old();
      List<Way> ways = new ArrayList<>();
      for (boolean prepared : List.of(false, true)) {
        ways.add(
            new Way(
                prepared ? "prepared" : "text",
                prepared,
                old.reader(),
                old.owner(),
                old.vendor(),
                engines.modern().vendor()));
      }
      run("sqlite", engines, ways, Seeds.of(15, 1000));
    }
  }

  @Test
  void mysql() throws SQLException, IOException {
    try (Comparison engines = Comparison.mysql();
        TestRelay relay = new TestRelay()) {
      engines.execute("SET sql_mode = ''"); // For the tables' zero dates.
      Scratch old = engines.old();
      int port = relay.start(Server.MYSQL_5_7.port());
      List<Way> ways = new ArrayList<>();
      for (boolean prepared : List.of(false, true)) {
        String[] options = {YEARS, ONE_DAY, "useServerPrepStmts=" + prepared};
        Connection plain = old.connectWithoutDormer(Account.OWNER, options);
        Connection modern = engines.modern().connectWithoutDormer(Account.OWNER, options);
        String protocol = prepared ? ", binary" : ", text";
        ways.add(
            new Way(
                "driver" + protocol,
                prepared,
                old.connect(Account.READER, options),
                old.connect(Account.OWNER, options),
                plain,
                modern));
        ways.add(
            new Way(
                "relay" + protocol,
                prepared,
                old.connectThrough(port, Account.READER, options),
                old.connectThrough(port, Account.OWNER, options),
                plain,
                modern));
      }
      run("mysql", engines, ways, Seeds.of(6, 300));
    }
  }

  private static void run(String engine, Comparison engines, List<Way> ways, List<Long> seeds)
      throws SQLException, IOException {
    Vocabulary vocabulary = vocabulary(engine);
    List<String> failures = new ArrayList<>();
    Path file = Path.of("target", "idle-window-" + engine + ".sql");
    List<String> report = new ArrayList<>(List.of(""));
    for (long seed : seeds) {
      Dice dice = new Dice(seed);
      List<String> setUp = vocabulary.setUp(dice);
      engines.execute(setUp.toArray(String[]::new));
      int before = failures.size();
      for (int i = 0; i < QUERIES_PER_SEED; i++) {
        Pair pair = vocabulary.next(dice);
        Way way = dice.pick(ways);
        String place = "-- Seed " + seed + ", " + way.name() + ": ";
        fault(pair, way)
            .map(fault -> place + fault.replaceAll("\\R", " ") + "\n" + pair.windowed() + ";")
            .ifPresent(failures::add);
      }
      if (failures.size() > before) {
        setUp.forEach(statement -> report.add(statement + ";"));
        report.addAll(failures.subList(before, failures.size()));
      }
      report.set(0, "-- Seeds %d to %d".formatted(seeds.get(0), seed));
      Files.write(file, report);
    }
    assertThat(failures.stream().limit(3))
        .as(
            "%d of %d failed; all are in %s",
            failures.size(), seeds.size() * QUERIES_PER_SEED, file)
        .isEmpty();
  }

  private static Optional<String> fault(Pair pair, Way way) {
    boolean ordered = pair.plain().matches(".* ORDER BY [^()]*id( LIMIT \\d+)?");
    Connection dormer = pair.plain().contains(BY_OWNER) ? way.owner() : way.reader();
    Outcome actual = Outcome.of(dormer, pair.windowed(), way.prepared());
    Outcome old = Outcome.of(way.old(), pair.plain(), way.prepared());
    if (actual.differenceFrom(old, ordered).isEmpty()) {
      return Optional.empty();
    }
    Outcome modern = Outcome.of(way.modern(), pair.windowed(), way.prepared());
    Optional<String> difference = actual.differenceFrom(modern, ordered);
    if (difference.isEmpty() || actual.answer() == null) {
      return difference.filter(error -> !REFUSALS.matcher(error).find());
    }
    // MySQL gives 4.00 for a 4, and rounds a DOUBLE(8, 2), just if its plan stores the result.
    String stored = "SELECT /*+ NO_MERGE(q) */ * FROM (" + pair.windowed() + ") q";
    boolean recants =
        actual.differenceFrom(Outcome.of(way.modern(), stored, way.prepared()), ordered).isEmpty();
    // Where a function has changed between the releases, a query may meet both of its versions.
    boolean changed =
        old.differenceFrom(Outcome.of(way.modern(), pair.plain(), way.prepared()), ordered)
            .isPresent();
    return recants || changed ? Optional.empty() : difference;
  }

  private static Vocabulary vocabulary(String engine) throws IOException {
    try (InputStream file = IdleWindowTest.class.getResourceAsStream(engine + ".vocabulary")) {
      return new Vocabulary(new String(file.readAllBytes(), UTF_8));
    }
  }
}
