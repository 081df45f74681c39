package org.dormer.rewriter.dialect.sqlite;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Product;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Dialect;
import org.dormer.rewriter.dialect.DialectSettings;
import org.dormer.rewriter.dialect.Feature;
import org.dormer.rewriter.dialect.SchemaVersions;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.dialect.Version;
import org.dormer.rewriter.syntax.Command;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Grammar.Trait;
import org.dormer.rewriter.syntax.Problem;

/** A release of SQLite. */
public final class SqliteDialect implements Dialect {
  private static final int SQLITE_ERROR = 1;
  private static final Set<Integer> BUSY_LOCKED_OR_INTERRUPTED = Set.of(5, 6, 9);
  static final Grammar GRAMMAR = grammar();

  private final int version;

  public SqliteDialect(Product product) {
    version = Version.parse(product.version());
  }

  private static Grammar grammar() {
    Map<String, Integer> infix =
        new HashMap<>(
            Grammar.levels(
                "OR",
                "AND",
                "NOT",
                "= == <> != IS IN BETWEEN LIKE GLOB MATCH REGEXP ISNULL NOTNULL",
                "< <= > >=",
                "& | << >>",
                "+ -",
                "* / %",
                "|| -> ->>",
                "COLLATE",
                "~"));
    int not = requireNonNull(infix.remove("NOT"));
    int unary = requireNonNull(infix.remove("~"));
    return new Grammar(
        EnumSet.of(
            Trait.BRACKETED_NAMES,
            Trait.OPEN_COMMENTS,
            Trait.NAMED_PARAMETERS,
            Trait.FLAT_JOINS,
            Trait.TEXT_LABELS,
            Trait.HAVING_NEEDS_GROUP_BY),
        0,
        infix,
        Map.of("NOT", not, "-", unary, "+", unary, "~", unary));
  }

  @Override
  public boolean supports(Feature feature) {
    return version
        >= switch (feature) {
          case WINDOWS,
              TOTAL,
              GROUP_CONCAT,
              JSON_GROUP,
              SHIFT_DEFAULT,
              FILTER,
              COMPUTED_COUNTS,
              VARYING_BUCKETS,
              COMPUTED_OFFSETS ->
              3_25_00;
          case INHERITANCE, RANGE_OFFSETS, GROUPS, EXCLUDE -> 3_28_00;
          case NULLS_ORDER -> 3_30_00;
          case WITH -> 3_08_03;
          case SEVERAL_RECURSIVE_PARTS -> 3_34_00;
          case STRING_AGG -> 3_44_00;
          // SQLite has them from 3.51.0 on as an option, which sqlite-jdbc turned on later.
          case MEDIAN, MOVING_PERCENTILES -> 3_51_02;
          case EXTENSIONS,
              STATISTICS,
              BITWISE,
              INTERVAL_OFFSETS,
              JSON_AGG,
              WITHIN_GROUP,
              DISTINCT_EXTREMES,
              SPELLED_DEFAULTS ->
              Integer.MAX_VALUE;
        };
  }

  /** Each number is the first release that was seen to pass the window tests of SQLite 3.54. */
  @Override
  public boolean isReliable(Feature feature) {
    return version
        >= switch (feature) {
          // A sliding MIN or MAX forgets the wrong rows.
          case FILTER -> 3_50_03;
          // Empty strings give NULL.
          case GROUP_CONCAT, STRING_AGG -> 3_46_01;
          // Sliding sums lose digits. Releases up to 3.34 also mistake frames, and up to 3.28
          // crash.
          default -> 3_43_00;
        };
  }

  @Override
  public List<Grammar> possibleGrammars() {
    return List.of(GRAMMAR);
  }

  @Override
  public DialectSettings settings(Backend backend, boolean isolationUnknown) {
    return new Release(version);
  }

  /** No setting of a connection changes how SQLite reads a query. */
  private record Release(int version) implements DialectSettings {
    @Override
    public Grammar grammar() {
      return GRAMMAR;
    }

    @Override
    public Semantics semantics(Backend backend) {
      return new SqliteSemantics(backend, version);
    }
  }

  @Override
  public void beforePlanning(Supplier<Command.Body> statement, Backend backend) {
    SqliteTransactions.lock(statement.get(), backend);
  }

  @Override
  public SchemaVersions schemaVersions() {
    return new SchemaVersion();
  }

  @Override
  public boolean isBusy(SQLException error) {
    return BUSY_LOCKED_OR_INTERRUPTED.contains(error.getErrorCode());
  }

  @Override
  public SQLException error(Problem problem, String message) {
    return problem == Problem.UNSUPPORTED
        ? problem.toSqlException(message)
        : new SQLException(message, null, SQLITE_ERROR);
  }

  @Override
  public Optional<Sql> foundRowsQuery(long count) {
    return Optional.empty();
  }
}
