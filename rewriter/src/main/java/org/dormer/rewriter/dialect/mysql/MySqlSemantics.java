package org.dormer.rewriter.dialect.mysql;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.dormer.evaluator.column.Vector;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.dialect.Clock;
import org.dormer.rewriter.dialect.Keys;
import org.dormer.rewriter.dialect.Probes;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.dialect.SortingRules;
import org.dormer.rewriter.dialect.Transactions;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Command;
import org.dormer.rewriter.syntax.DiagnosticsRequest;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.Token;
import org.dormer.rewriter.syntax.Tokens;

/** MySQL 8.4's reading of a query, under one session's variables. */
final class MySqlSemantics implements Semantics {
  static final String NO_LIMIT = "LIMIT 18446744073709551615";

  private static final int MAX_LABEL_LENGTH = 255;

  /** Before a value, this makes an expression whose label is its text. */
  private static final String LABELLED = "0<=>";

  private static final Set<String> LITERAL_TYPES = Set.of("DATE", "TIME", "TIMESTAMP");

  private final Backend backend;
  private final SessionVariables variables;
  private final Grammar grammar;
  private final Parts parts;

  MySqlSemantics(SessionVariables variables, boolean strict, Backend backend) {
    this.backend = backend;
    this.variables = variables;
    this.grammar = variables.grammar();
    Collations collations = new Collations(variables, backend);
    ExactValues exact = new ExactValues(variables, collations);
    Keys keys = new MySqlKeys(variables, collations, exact);
    MySqlScalars scalars = new MySqlScalars(variables, strict, collations, exact, backend);
    this.parts =
        new Parts(
            keys,
            scalars,
            new MySqlWindows(variables, scalars, exact),
            new MySqlFrames(),
            new MySqlUploads(variables, collations, scalars, exact),
            new MySqlRelations(variables, keys, collations));
  }

  @Override
  public Grammar grammar() {
    return grammar;
  }

  @Override
  public Semantics within(Command.Write write) {
    return new MySqlSemantics(variables, variables.isStrictFor(write), backend);
  }

  /** MySQL 5.5 takes {@code DATE '…'} for a string, and a sum with an interval for bytes. */
  @Override
  public void respell(Span statement) {
    Tokens tokens = statement.tokens();
    for (int i = statement.from(); i < statement.to() - 1; i++) {
      if (!variables.server().hasTypedLiterals()
          && tokens.get(i).isAny(LITERAL_TYPES)
          && tokens.get(i + 1).type() == Token.Type.STRING) {
        String type = tokens.get(i).is("TIMESTAMP") ? "DATETIME" : tokens.get(i).text();
        tokens
            .substitutions()
            .put(
                new Span(tokens, i, i + 2),
                Sql.concat("CAST(", tokens.at(i + 1).text(), " AS ", type, ")"));
      }
    }
  }

  @Override
  public boolean has(DialectTrait trait) {
    return switch (trait) {
      case OPTIMIZES_ORDER_BY,
          GROUPS_WITHOUT_SORTING,
          REJECTS_WINDOW_POSITIONS,
          ORDERS_BY_LABELS,
          SPLITS_RESULTS,
          HAVING_PREFERS_ALIASES,
          ASSIGNS_IN_ORDER,
          CREATES_IN_STEPS ->
          true;
      case MYSQL_5_SYNTAX,
          UNSAFE_MERGING,
          UNSORTABLE_ROLLUP,
          UNSTABLE_GROUPING,
          WRITES_MATERIALIZE_TABLES ->
          variables.server().isLikeMySql5();
      case RUNS_SEMI_JOINS -> variables.server().hasSemiJoins();
      case ROUNDS_BESIDE_BIGINT -> variables.server().roundsBesideBigint();
      case CASE_SENSITIVE_TABLES -> variables.caseSensitiveTables();
      case DISTINCT_LIMITS_ORDER -> variables.has("ONLY_FULL_GROUP_BY");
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
          ROW_IDS,
          STANDARD_STATEMENTS ->
          false;
    };
  }

  /** An explicit LIMIT also overrides {@code sql_select_limit}. */
  @Override
  public String noLimit() {
    return NO_LIMIT;
  }

  @Override
  public Optional<SortingRules> sorting() {
    return Optional.of(new MySqlSorting(variables));
  }

  /**
   * A decimal has 30 digits after the point by its type, and shows only those that it was given.
   */
  @Override
  public Term shownVariable(Expr variable, Term values) {
    if (values.type().name() != SqlType.DECIMAL) {
      return values;
    }
    Sql digits = Sql.concat("INSTR(REVERSE(", variable.sql(), "), '.')");
    Vector point = Probes.value(backend, digits, MySqlTypes.SIGNED);
    int scale = point.isNull(0) ? 0 : (int) Math.max(0, point.integer(0) - 1);
    DataType type = MySqlTypes.decimal(MySqlTypes.wholeDigits(values.type()), scale);
    return scale < values.type().scale() ? new Numeric(values, type, true).stored() : values;
  }

  /** The server allows 63 levels of SELECT. */
  @Override
  public int maxNesting() {
    return 40;
  }

  @Override
  public long defaultLimit() {
    return variables.selectLimit();
  }

  @Override
  public OptionalLong rowCount(Expr count, Backend backend) {
    return OptionalLong.of(
        MySqlConstants.count(count, 0, Problem.SYNTAX, "LIMIT or OFFSET", backend));
  }

  /** Labels are utf8mb3. */
  @Override
  public String label(Expr result) {
    return withValues(result.span())
        .codePoints()
        .limit(MAX_LABEL_LENGTH)
        .mapToObj(code -> Character.isBmpCodePoint(code) ? Character.toString(code) : "?")
        .collect(joining());
  }

  /** A driver that writes parameters into the text makes them part of the label. */
  private String withValues(Span text) {
    List<Span> marks =
        IntStream.range(text.from(), text.to())
            .mapToObj(text.tokens()::at)
            .filter(token -> token.first().type() == Token.Type.PARAMETER)
            .toList();
    if (marks.isEmpty()) {
      return text.text();
    }
    Sql probe =
        Sql.words(
            "SELECT",
            Sql.join(", ", marks.stream().map(mark -> Sql.concat(LABELLED, mark.sql())).toList()),
            "LIMIT 0");
    return text.textWith(
        marks,
        backend.describe(probe).stream()
            .map(column -> column.label().substring(LABELLED.length()))
            .toList());
  }

  @Override
  public void checkUnaffected(Span statement) {
    if (statement.calls(MySqlFunctions.OF_LAST_STATEMENT::contains)
        || statement.stream()
            .anyMatch(
                token ->
                    token.type() == Token.Type.VARIABLE
                        && DiagnosticsRequest.CONDITION_COUNT.matcher(token.text()).matches())) {
      throw statement.error(
          Problem.UNSUPPORTED,
          "Dormer cannot read ROW_COUNT(), FOUND_ROWS() or a count of warnings beside a window or"
              + " WITH",
          "Assign it to a variable first.");
    }
  }

  @Override
  public boolean isPure(String function) {
    return MySqlFunctions.isPure(function);
  }

  @Override
  public boolean isStable(String function) {
    return MySqlFunctions.STABLE.contains(function);
  }

  @Override
  public boolean isSeeded(String function) {
    return function.equals("RAND");
  }

  @Override
  public boolean isVolatile(Span text) {
    return text.calls(MySqlFunctions.VOLATILE::contains)
        || text.stream().anyMatch(token -> token.is(":="));
  }

  /**
   * Before a window, MySQL stores each aggregate, and leaves expressions of aggregates and of
   * constants for later. The hidden digits of a quotient would be lost if it were stored. For the
   * other differences, see {@link DeferredExpressions}.
   */
  @Override
  public boolean storesWhole(Expr part) {
    return !DeferredExpressions.is(part)
        || part.find(inner -> inner.name().equals("/") || inner.name().equals("AVG")).isEmpty();
  }

  /** 5.7 reports the MIN or MAX of an ENUM, or of a computed date, as a plain string. */
  @Override
  public boolean changesWhenStored(Expr expr, DataType reported) {
    return expr.bare().form() == Expr.Form.AGGREGATE
        && Set.of("MIN", "MAX").contains(expr.bare().name())
        && (reported.encoding() == Encoding.TEXT || reported.encoding() == Encoding.BYTES);
  }

  @Override
  public DataType correctedType(
      Expr expr, Sql from, DataType reported, Supplier<DataType> computed) {
    return ReportedTypes.corrected(expr, from, reported, computed);
  }

  @Override
  public Sql transport(Sql expression, DataType type) {
    if (type.name() == SqlType.BIT) {
      // A computed BIT comes as its bytes or as digits, and its description does not say which.
      return Sql.concat("(", expression, ") | 0");
    }
    return MySqlTypes.isShownRounded(type) ? Sql.concat("(", expression, ") * 1e0") : expression;
  }

  @Override
  public Parts parts() {
    return parts;
  }

  @Override
  public Transactions transactions() {
    return new MySqlTransactions(variables, grammar);
  }

  @Override
  public Clock clock(Span statement) {
    return MySqlClock.of(statement);
  }
}
