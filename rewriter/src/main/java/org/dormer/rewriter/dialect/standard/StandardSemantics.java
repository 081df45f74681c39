package org.dormer.rewriter.dialect.standard;

import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Clock;
import org.dormer.rewriter.dialect.Conditions;
import org.dormer.rewriter.dialect.Keys;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.dialect.Transactions;
import org.dormer.rewriter.syntax.Command;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.LiteralType;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.Tokens;

/** The standard's reading of a query, with a backend's own types, collations and operators. */
final class StandardSemantics implements Semantics {
  private static final Set<String> PURE =
      Grammar.words(
          """
          ABS ACOS ASIN ATAN ATAN2 BIGINT CAST CEIL CEILING CHAR CHARACTER_LENGTH CHAR_LENGTH COALESCE
          CONCAT COS DATE DATEADD DATEDIFF DAY DEGREES DOUBLE EXP EXTRACT FLOOR GREATEST HOUR IFNULL
          IIF INSTR INT INTEGER LCASE LEAST LEFT LEN LENGTH LN LOCATE LOG LOG10 LOWER LPAD LTRIM MID
          MINUTE MOD MONTH NULLIF NVL NZ POSITION POWER RADIANS REPLACE RIGHT ROUND RPAD RTRIM SECOND
          SIGN SIN SMALLINT SQRT SUBSTR SUBSTRING TAN TIME TIMESTAMP TIMESTAMPADD TIMESTAMPDIFF TRIM
          TRUNCATE UCASE UPPER VARCHAR YEAR
          """);
  private static final Set<String> VOLATILE =
      Grammar.words("RAND RANDOM RND UUID RANDOM_UUID GEN_RANDOM_UUID SECURE_RAND NEXTVAL ROWNUM");

  private final Grammar grammar;
  private final Capabilities capabilities;
  private final StandardTypes types;
  private final Parts parts;
  private final StandardConstants constants;

  StandardSemantics(Engine engine, Grammar grammar, Capabilities capabilities, Backend backend) {
    this.grammar = grammar;
    this.capabilities = capabilities;
    types = new StandardTypes(engine);
    constants = new StandardConstants(types);
    Numbers numbers = new Numbers(types);
    TextOrders orders = new TextOrders(types, backend);
    Keys keys = new StandardKeys(engine, orders, numbers);
    parts =
        new Parts(
            keys,
            new StandardScalars(this::selectable, constants, numbers, backend),
            new StandardWindows(types, constants, numbers, backend),
            new StandardFrames(constants, numbers),
            new StandardUploads(types, orders),
            new StandardRelations(types, keys, orders, numbers));
  }

  @Override
  public Grammar grammar() {
    return grammar;
  }

  @Override
  public Semantics within(Command.Write write) {
    return this;
  }

  /**
   * A number with an exponent is approximate. H2 takes it for a decimal, and UCanAccess for a name.
   */
  @Override
  public void respell(Span statement) {
    Tokens tokens = statement.tokens();
    IntStream.range(statement.from(), statement.to())
        .mapToObj(tokens::at)
        .filter(
            token ->
                StandardConstants.isApproximate(token.first()) && types.engine() != Engine.DERBY)
        .forEach(
            number ->
                tokens
                    .substitutions()
                    .put(number, types.cast("'" + number.text() + "'", StandardTypes.DOUBLE)));
  }

  @Override
  public boolean has(DialectTrait trait) {
    return switch (trait) {
      case REJECTS_WINDOW_POSITIONS,
          ORDERS_BY_LABELS,
          DISTINCT_LIMITS_ORDER,
          SAMPLE_STATISTICS,
          SEPARATOR_ARGUMENT,
          STANDARD_STATEMENTS ->
          true;
      default -> false;
    };
  }

  @Override
  public String noRows() {
    return "";
  }

  @Override
  public Sql selectable(Expr expr) {
    return capabilities.untyped() ? asResult(expr) : selectable(expr, types.longestText());
  }

  @Override
  public Sql selectable(Expr expr, DataType described) {
    Form form = expr.bare().form();
    boolean typed =
        LiteralType.of(expr.bare())
            .filter(literal -> !(literal instanceof LiteralType.AnyString))
            .isPresent();
    return form == Form.NULL || (form == Form.PARAMETER && !typed)
        ? types.cast(expr.bare().sql(), described)
        : asResult(expr);
  }

  /** In a select list, HSQLDB reads {@code (a - b) < c}, but not {@code a - b < c}. */
  private Sql asResult(Expr expr) {
    if (types.engine() != Engine.HSQLDB && types.engine() != Engine.ACCESS) {
      return expr.sql();
    }
    List<Expr> computed = leftSides(expr).filter(side -> side.form() == Form.OPERATOR).toList();
    return expr.sql(part -> computed.contains(part) ? Sql.concat("(", part.sql(), ")") : null);
  }

  private static Stream<Expr> leftSides(Expr written) {
    Expr expr = written.bare();
    if (expr.form() != Form.OPERATOR) {
      return Stream.empty();
    } else if (Set.of("AND", "OR", "NOT").contains(expr.name())) {
      return expr.operands().stream().flatMap(StandardSemantics::leftSides);
    }
    return Conditions.isCondition(expr) || expr.name().endsWith("LIKE")
        ? Stream.of(expr.operand(0))
        : Stream.empty();
  }

  @Override
  public String noLimit() {
    return "";
  }

  /** H2 parses a derived table again for each level around it. */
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
    return OptionalLong.of(
        constants.count(count, 0, Problem.WRONG_ARGUMENTS, "A count of rows", backend));
  }

  /** The standard leaves this open. It must be short enough to name a column. */
  @Override
  public String label(Expr result) {
    return result.span().excerpt();
  }

  @Override
  public boolean isPure(String function) {
    return PURE.contains(function);
  }

  /** CURRENT_DATE and its kin are pulled as columns are. */
  @Override
  public boolean isStable(String function) {
    return false;
  }

  @Override
  public boolean isVolatile(Span text) {
    return text.calls(VOLATILE::contains)
        || text.mentions("NEXTVAL")
        || IntStream.range(text.from(), text.to())
            .anyMatch(i -> text.tokens().get(i).is("NEXT") && text.tokens().get(i + 1).is("VALUE"));
  }

  @Override
  public boolean storesWhole(Expr part) {
    return !part.contains(Form.COLLATE);
  }

  /** A CASE guards against a division by zero, or a function's bad argument. */
  @Override
  public boolean awaitsItsBranch(Expr part) {
    return part.form() != Form.OPAQUE
        && part.parts()
            .anyMatch(
                inner ->
                    inner.form() == Form.FUNCTION
                        || inner.name().equals("/")
                        || inner.name().equals("%"));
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
    return new StandardTransactions(types.engine(), grammar(), this::isVolatile);
  }

  @Override
  public Clock clock(Span statement) {
    return StandardClock.of(statement, types);
  }
}
