package org.dormer.rewriter.dialect.mysql;

import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dormer.evaluator.store.RowStore;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.backend.Product;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Dialect;
import org.dormer.rewriter.dialect.DialectSettings;
import org.dormer.rewriter.dialect.Feature;
import org.dormer.rewriter.dialect.Probes;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Problem;

/** A server of the MySQL family. */
public final class MySqlDialect implements Dialect {
  private static final int LOCK_WAIT_TIMEOUT = 1205;
  private static final String DIGITS =
      IntStream.range(0, 10)
          .mapToObj(digit -> "SELECT " + digit + " d")
          .collect(joining(" UNION ALL ", "(", ")"));

  private final ServerVersion server;
  private final List<Grammar> possibleGrammars;

  public MySqlDialect(Product product) {
    server = ServerVersion.of(product);
    possibleGrammars =
        Stream.of("", "NO_BACKSLASH_ESCAPES", "ANSI_QUOTES")
            .map(mode -> MySqlGrammar.of(server, Set.of(mode)))
            .toList();
  }

  /** Asks the server what it is. A proxy may answer the plainest forms of that query itself. */
  public static Product identify(Backend backend) {
    Sql version = Sql.of("CAST(VERSION() AS BINARY) AS dormer_version");
    return new Product("MySQL", Probes.value(backend, version, MySqlTypes.BYTES).text(0));
  }

  @Override
  public boolean supports(Feature feature) {
    return server.hasWindows()
        && switch (feature) {
          case WINDOWS,
              WITH,
              SEVERAL_RECURSIVE_PARTS,
              STATISTICS,
              BITWISE,
              INHERITANCE,
              RANGE_OFFSETS,
              DISTINCT_EXTREMES ->
              true;
          case SHIFT_DEFAULT, INTERVAL_OFFSETS, SPELLED_DEFAULTS -> !server.mariadb();
          case JSON_AGG -> !server.mariadb() && server.version() >= 8_00_14;
          case COMPUTED_COUNTS -> server.mariadb();
          case MEDIAN, WITHIN_GROUP -> server.mariadb() && server.version() >= 10_03_03;
          case EXTENSIONS,
              TOTAL,
              GROUP_CONCAT,
              STRING_AGG,
              JSON_GROUP,
              MOVING_PERCENTILES,
              VARYING_BUCKETS,
              COMPUTED_OFFSETS,
              FILTER,
              NULLS_ORDER,
              GROUPS,
              EXCLUDE ->
              false;
        };
  }

  @Override
  public List<Grammar> possibleGrammars() {
    return possibleGrammars;
  }

  @Override
  public DialectSettings settings(Backend backend, boolean isolationUnknown) {
    return SessionVariables.read(server, isolationUnknown, backend);
  }

  @Override
  public Optional<Sql> settingsProbe() {
    return Optional.of(SessionVariables.probe(server));
  }

  @Override
  public Backend corrected(Backend backend) {
    return server.hasFractionalSeconds() ? backend : new WholeSeconds(backend);
  }

  @Override
  public List<Column> fitted(List<Column> columns, RowStore rows) {
    return server.hasFractionalSeconds() ? columns : WholeSeconds.fitted(columns, rows);
  }

  @Override
  public boolean isBusy(SQLException error) {
    return error.getErrorCode() == LOCK_WAIT_TIMEOUT;
  }

  @Override
  public SQLException error(Problem problem, String message) {
    return problem.toSqlException(message);
  }

  /** Counts through the numbers below {@code count}, since FOUND_ROWS() cannot be assigned. */
  @Override
  public Optional<Sql> foundRowsQuery(long count) {
    List<Integer> places = IntStream.range(0, Long.toString(count).length()).boxed().toList();
    String tables = places.stream().map(place -> DIGITS + " t" + place).collect(joining(", "));
    String number =
        places.stream()
            .map(place -> "t" + place + ".d * 1" + "0".repeat(place))
            .collect(joining(" + "));
    String leading = "t" + (places.size() - 1) + ".d <= " + Long.toString(count).charAt(0);
    return Optional.of(
        Sql.of(
            "SELECT SQL_CALC_FOUND_ROWS 1 FROM "
                + tables
                + " WHERE "
                + leading
                + " AND "
                + number
                + " < "
                + count
                + " LIMIT 1"));
  }
}
