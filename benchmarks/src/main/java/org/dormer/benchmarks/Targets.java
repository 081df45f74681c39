package org.dormer.benchmarks;

import java.io.IOException;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.dormer.benchmarks.SqlCandidate.Style;

/** The performance targets. Each compares Dormer with the vendor's driver or with itself. */
final class Targets {
  private static final String LINE = "%-40s %12s %12s %10s %10s  %s%n";
  private static final int MOST_POINT_SELECTS = 20_000;
  private static final int CLIENTS = 8;

  private final InterleavedRun race;
  private final Sides sides;
  private final Dataset database;
  private final int rows;
  private final PrintWriter out;
  private boolean sound = true;

  Targets(InterleavedRun race, Sides sides, Dataset database, int rows, PrintWriter out) {
    this.race = race;
    this.sides = sides;
    this.database = database;
    this.rows = rows;
    this.out = out;
  }

  /** False after a wrong answer or an error. A missed target is only printed. */
  boolean run(List<BenchmarkQuery> queries, Set<Side> wanted) throws SQLException, IOException {
    out.printf(LINE, "target", "baseline ms", "measured ms", "figure", "at most", "");
    for (BenchmarkQuery query : queries) {
      if (query.tags().contains("windows")) {
        tenTimesTheRows(query);
        tenthOfTheMemory(query);
        for (Side side : List.of(Side.DRIVER, Side.PROXY)) {
          if (wanted.contains(side)) {
            eightClients(query, side);
          }
        }
      } else if (query.text("plain").isPresent()) {
        firstQuery(query);
      } else {
        passThrough(query);
      }
    }
    return sound;
  }

  private void passThrough(BenchmarkQuery query) throws SQLException {
    Connection vendor = sides.own(database.plain());
    Connection dormer = sides.own(database.dormer());
    if (query.text("check").isPresent()) {
      int count = Math.max(1, rows / 10);
      compare(
          query.name(),
          CompoundCandidates.batch(vendor, query, count),
          CompoundCandidates.batch(dormer, query, count),
          1.05);
    } else if (new Template(query.sql()).parameters(0).isEmpty()) {
      compare(query.name(), new SqlCandidate(vendor, query), new SqlCandidate(dormer, query), 1.05);
    } else {
      int count = Math.min(rows, MOST_POINT_SELECTS);
      for (Style style : Style.values()) {
        compare(
            query.name() + ", " + style.name().toLowerCase(Locale.ROOT),
            CompoundCandidates.repeated(vendor, query, style, count),
            CompoundCandidates.repeated(dormer, query, style, count),
            1.03);
      }
    }
  }

  private void firstQuery(BenchmarkQuery query) throws SQLException {
    Candidate plain = new FirstQuery(database, query.text("plain").orElseThrow());
    Pair pair = race(plain, new FirstQuery(database, query.sql()));
    double seconds = (pair.measured().millis() - pair.baseline().millis()) / 1000;
    print(query.name() + ", new JVM", pair, seconds, 1, " s");
  }

  private void tenTimesTheRows(BenchmarkQuery query) throws SQLException, IOException {
    int fewer = Math.max(1, rows / 10);
    Dataset small = Shop.database(database.engine(), fewer);
    small.provide(query.tables(Shop.tables(database.engine(), fewer)));
    Candidate tenth = new SqlCandidate(sides.own(small.dormer()), query);
    Candidate unchecked = (round, watch) -> tenth.run(round, watch).filter(another -> false);
    compare(query, "ten times the rows", unchecked, inMemory(query), 12);
  }

  /** The data is reckoned at eight bytes for each value that the query reads. */
  private void tenthOfTheMemory(BenchmarkQuery query) throws SQLException {
    int columns = query.inputs(Shop.tables(database.engine(), rows)).get(0).columns().size();
    long budget = Math.max(1024, (long) rows * columns * Long.BYTES / 10);
    Connection cramped = sides.own(database.dormer("dormer.memory=" + budget));
    compare(query, "a tenth of the memory", inMemory(query), new SqlCandidate(cramped, query), 1.5);
  }

  private void eightClients(BenchmarkQuery query, Side side) throws SQLException, IOException {
    List<Connection> clients = new ArrayList<>();
    while (clients.size() < CLIENTS) {
      clients.add(sides.connect(side));
    }
    Candidate inTurn = CompoundCandidates.clients(clients, query, 1);
    compare(
        query,
        "eight at once, " + side,
        inTurn,
        CompoundCandidates.clients(clients, query, CLIENTS),
        1);
  }

  private Candidate inMemory(BenchmarkQuery query) throws SQLException {
    return new SqlCandidate(sides.own(database.dormer()), query);
  }

  private void compare(String name, Candidate baseline, Candidate measured, double most)
      throws SQLException {
    Pair pair = race(baseline, measured);
    print(name, pair, pair.ratio(), most, "x");
  }

  /** Native supplies the expected answers in the first round, and skips the others. */
  private void compare(
      BenchmarkQuery query, String name, Candidate baseline, Candidate measured, double most)
      throws SQLException {
    Candidate modern = new SqlCandidate(sides.own(database.modern()), query);
    Candidate once =
        (round, watch) -> round == 0 ? modern.run(round, watch) : watch.time(Optional::empty);
    Pair pair = race(once, baseline, measured);
    print(query.name() + ", " + name, pair, pair.ratio(), most, "x");
  }

  /** The last two are the baseline and what is measured against it. */
  private Pair race(Candidate... candidates) throws SQLException {
    Map<Integer, Candidate> numbered = new LinkedHashMap<>();
    for (Candidate candidate : candidates) {
      numbered.put(numbered.size(), candidate);
    }
    List<Measurement> outcomes = List.copyOf(race.run(numbered, BenchmarkQuery.TOLERANCE).values());
    sound &= outcomes.stream().noneMatch(Measurement::isFault);
    return new Pair(outcomes.get(candidates.length - 2), outcomes.get(candidates.length - 1));
  }

  private void print(String name, Pair pair, double figure, double most, String unit) {
    boolean finished = pair.baseline().isFinished() && pair.measured().isFinished();
    String verdict = figure <= most ? "met" : "missed";
    out.printf(
        LINE,
        name,
        pair.baseline().brief(),
        pair.measured().brief(),
        finished ? String.format(Locale.ROOT, "%.2f%s", figure, unit) : "",
        String.format(Locale.ROOT, "%.2f%s", most, unit),
        finished ? verdict : pair.baseline().detail() + " " + pair.measured().detail());
    out.flush();
  }

  private record Pair(Measurement baseline, Measurement measured) {
    double ratio() {
      return measured.millis() / baseline.millis();
    }
  }
}
