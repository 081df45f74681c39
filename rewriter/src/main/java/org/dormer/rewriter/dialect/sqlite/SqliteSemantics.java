package org.dormer.rewriter.dialect.sqlite;

import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.dormer.evaluator.column.Vector;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Clock;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.dialect.SortingRules;
import org.dormer.rewriter.dialect.Transactions;
import org.dormer.rewriter.syntax.Command;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.QueryShapes;
import org.dormer.rewriter.syntax.Select;
import org.dormer.rewriter.syntax.Span;

/** Current SQLite's reading of a query. */
final class SqliteSemantics implements Semantics {
  static final String NO_LIMIT = "LIMIT -1 OFFSET 0";

  private static final Set<String> PURE =
      Grammar.words(
          """
          ABS CAST CHAR COALESCE DATE DATETIME GLOB HEX IFNULL IIF INSTR JULIANDAY LENGTH LIKE LOWER LTRIM
          MAX MIN NULLIF PRINTF QUOTE REPLACE ROUND RTRIM STRFTIME SUBSTR TIME TRIM TYPEOF UNICODE UPPER
          ZEROBLOB SUBSTRING LIKELY UNLIKELY JSON JSON_ARRAY JSON_EXTRACT JSON_OBJECT JSON_TYPE JSON_VALID
          """);
  private static final Set<String> STABLE =
      Grammar.words("CURRENT_DATE CURRENT_TIME CURRENT_TIMESTAMP");
  private static final Set<String> VOLATILE = Grammar.words("RANDOM RANDOMBLOB");

  private final int version;
  private final SqliteSorting sorting;
  private final Views views;
  private final Parts parts;

  SqliteSemantics(Backend backend, int version) {
    this.sorting = new SqliteSorting(backend);
    this.views = new Views(backend);
    this.version = version;
    ColumnProperties properties = new ColumnProperties(backend, version);
    SqliteKeys keys = new SqliteKeys(properties, backend);
    parts =
        new Parts(
            keys,
            new SqliteScalars(properties, keys),
            new SqliteWindows(),
            new SqliteFrames(keys),
            new SqliteUploads(properties),
            new SqliteRelations(properties, keys));
  }

  @Override
  public Grammar grammar() {
    return SqliteDialect.GRAMMAR;
  }

  @Override
  public Semantics within(Command.Write write) {
    return this;
  }

  @Override
  public void respell(Span statement) {
    LimitedTables.keepApart(statement);
    // Older releases take IN ((SELECT …)) for a list with one value.
    for (Span parenthesis : QueryShapes.spareParenthesesAfterIn(statement)) {
      statement.tokens().substitutions().put(parenthesis, Sql.of(""));
    }
  }

  @Override
  public void respellGrouping(Select block) {
    new BareColumns(block, version).takeFromFirstRow();
  }

  @Override
  public Sql having(Select block) {
    return new BareColumns(block, version).having();
  }

  @Override
  public Optional<Sql> inlinedView(String name) {
    return views.inlined(name);
  }

  @Override
  public boolean has(DialectTrait trait) {
    return switch (trait) {
      // The variance() and stdev() that come with sqlite-jdbc are those of a sample.
      case FIRST_WINDOW_SORTS_LAST,
          SAMPLE_STATISTICS,
          SEPARATOR_ARGUMENT,
          BUCKETS_FROM_FIRST_ROW,
          PERCENTILES_ROUND_DOWN,
          BARE_COLUMNS_FOLLOW_EXTREME,
          SORTED_SET_OPERATIONS,
          WITH_SEES_ALL,
          TABLE_AFTER_IN,
          WHERE_SEES_ALIASES,
          SUBQUERY_NAMES_SKIP_COLLATE,
          RUNS_SEMI_JOINS,
          ROW_IDS ->
          true;
      case OPTIMIZES_ORDER_BY,
          ROUNDS_BESIDE_BIGINT,
          GROUPS_WITHOUT_SORTING,
          REJECTS_WINDOW_POSITIONS,
          ORDERS_BY_LABELS,
          DISTINCT_LIMITS_ORDER,
          SPLITS_RESULTS,
          CASE_SENSITIVE_TABLES,
          HAVING_PREFERS_ALIASES,
          CREATES_IN_STEPS,
          STANDARD_STATEMENTS,
          MYSQL_5_SYNTAX,
          ASSIGNS_IN_ORDER,
          UNSAFE_MERGING,
          UNSORTABLE_ROLLUP,
          UNSTABLE_GROUPING,
          WRITES_MATERIALIZE_TABLES ->
          false;
    };
  }

  @Override
  public String noLimit() {
    return NO_LIMIT;
  }

  /** Under any LIMIT, old releases lose the one within a view's UNION ALL. */
  @Override
  public String allRows() {
    return "";
  }

  @Override
  public Optional<SortingRules> sorting() {
    return Optional.of(sorting);
  }

  /** The parser of old releases has a stack for about 15 levels of SELECT. */
  @Override
  public int maxNesting() {
    return 6;
  }

  @Override
  public long defaultLimit() {
    return Long.MAX_VALUE;
  }

  @Override
  public OptionalLong rowCount(Expr count, Backend backend) {
    Vector value = Conversions.constant(count, Conversions::integerAffinity, backend);
    if (!value.isInteger(0)) {
      throw count.span().error(Problem.WRONG_ARGUMENTS, "LIMIT or OFFSET must be a whole number");
    }
    return value.integer(0) < 0 ? OptionalLong.empty() : OptionalLong.of(value.integer(0));
  }

  @Override
  public String label(Expr result) {
    return result.span().text();
  }

  @Override
  public boolean isPure(String function) {
    return PURE.contains(function);
  }

  @Override
  public boolean isStable(String function) {
    return STABLE.contains(function);
  }

  @Override
  public boolean isVolatile(Span text) {
    return text.calls(VOLATILE::contains);
  }

  /** A stored value forgets that it was JSON, and that its collation was asked for by name. */
  @Override
  public boolean storesWhole(Expr part) {
    Expr value = part.bare();
    return !part.contains(Form.COLLATE)
        && !value.name().startsWith("JSON")
        && !value.name().equals("->");
  }

  @Override
  public boolean awaitsItsBranch(Expr part) {
    return part.form() != Form.OPAQUE && part.find(Expr::readsJson).isPresent();
  }

  @Override
  public boolean changesWhenStored(Expr expr, DataType reported) {
    return false;
  }

  @Override
  public Sql transport(Sql expression, DataType type) {
    return expression;
  }

  @Override
  public Parts parts() {
    return parts;
  }

  @Override
  public Transactions transactions() {
    return new SqliteTransactions();
  }

  @Override
  public Clock clock(Span statement) {
    return SqliteClock.of(statement, views, version);
  }
}
