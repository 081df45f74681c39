package org.dormer.rewriter.dialect.mysql;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import org.dormer.evaluator.function.Count;
import org.dormer.evaluator.function.ExactAverage;
import org.dormer.evaluator.function.ExactSum;
import org.dormer.evaluator.function.MinMax;
import org.dormer.evaluator.function.MixedTotal;
import org.dormer.evaluator.function.RealAverage;
import org.dormer.evaluator.function.RealSum;
import org.dormer.evaluator.scalar.Exact;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.dialect.GroupConcatRules;
import org.dormer.rewriter.dialect.WindowBuilder;
import org.dormer.rewriter.dialect.WindowRules;
import org.dormer.rewriter.dialect.WindowRules.Result;
import org.dormer.rewriter.expression.BackendCall;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.SubqueryColumn;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Problem;

/** MySQL 8's types for the arguments and results of window functions. */
final class MySqlWindows implements WindowRules {
  /** How many digits a sum may have beyond those of its argument. */
  private static final int SUM_DIGITS = 22;

  private static final int MARIADB_PERCENTILE_SCALE = 10;
  private static final int MAX_BITWISE_BYTES = 511;

  private final SessionVariables variables;
  private final MySqlScalars scalars;
  private final ExactValues exact;

  MySqlWindows(SessionVariables variables, MySqlScalars scalars, ExactValues exact) {
    this.exact = exact;
    this.variables = variables;
    this.scalars = scalars;
  }

  @Override
  public DataType type(Result result) {
    return switch (result) {
      case RANK -> MySqlTypes.integer(21, !variables.server().mariadb()).withNullable(false);
      case COUNT -> MySqlTypes.SIGNED.withNullable(false);
      case FRACTION -> MySqlTypes.DOUBLE.withNullable(false);
      case REAL -> MySqlTypes.DOUBLE;
      case BITS -> MySqlTypes.UNSIGNED.withNullable(false);
      case TEXT -> MySqlTypes.TEXT;
    };
  }

  @Override
  public DataType valueType(DataType argument, Scope scope) {
    // Without a table MySQL stores nothing, so NULL keeps its own type.
    return argument.name() == SqlType.NULL && !scope.hasTables()
        ? argument
        : MySqlTypes.stored(argument);
  }

  @Override
  public Term sum(Expr argument, Scope scope, WindowBuilder window) {
    Numeric value = summand(argument, scope, window);
    return value.isReal()
        ? window.of(MySqlTypes.real(value.scale()), value.term(), RealSum::new)
        : shown(
            window.of(
                MySqlTypes.decimal(value.wholeDigits() + SUM_DIGITS, value.scale()),
                value.term(),
                ExactSum::new),
            MySqlTypes.decimal(value.wholeDigits() + SUM_DIGITS, value.shown().scale()),
            window);
  }

  @Override
  public Term total(Expr argument, Scope scope, WindowBuilder window) {
    return window.of(MySqlTypes.DOUBLE.withNullable(false), real(argument, scope), MixedTotal::new);
  }

  @Override
  public Term average(Expr argument, Scope scope, WindowBuilder window) {
    Numeric value = summand(argument, scope, window);
    int scale = value.shown().scale() + variables.divisionDigits();
    if (value.isReal()) {
      return window.of(MySqlTypes.real(scale), value.term(), RealAverage::new);
    }
    DataType type =
        MySqlTypes.decimal(
            value.wholeDigits(),
            Math.min(scale, Math.max(value.shown().scale(), MySqlTypes.MAX_SCALE)));
    if (value.scale() > type.scale()) {
      return shown(
          window.of(value.term().type(), value.term(), values -> new ExactAverage(values, 0)),
          type,
          window);
    } else if (type.scale() % MySqlArithmetic.WORD != 0) {
      return window.of(
          type, value.term(), values -> new ExactAverage(values, type.scale() - value.scale()));
    }
    // The division ends with a whole word, so there is no further digit to round by.
    Term sum = window.of(type, value.atScale(type.scale()), ExactSum::new);
    Term count = window.of(MySqlTypes.SIGNED, value.term(), Count::new);
    return LocalCall.of(sum, sum, count, type, Exact::divide);
  }

  @Override
  public Term groupAverage(Expr argument, Scope scope, WindowBuilder group) {
    Numeric value = summand(argument, scope, group);
    if (value.isReal()) {
      return average(argument, scope, group);
    }
    Term sum =
        group.of(
            MySqlTypes.decimal(value.wholeDigits(), value.scale()), value.term(), ExactSum::new);
    Term count = group.of(MySqlTypes.SIGNED, value.term(), Count::new);
    return scalars
        .quotient(
            argument,
            new Numeric(sum, MySqlTypes.decimal(value.wholeDigits(), value.shown().scale()), true),
            Numeric.of(count))
        .orElseGet(() -> average(argument, scope, group));
  }

  @Override
  public Optional<Term> groupExtreme(
      Expr argument, boolean maximum, Scope scope, WindowBuilder group) {
    DataType type = scope.term(argument).type();
    if (!MySqlTypes.isNumber(type) || type.name() == SqlType.BIT) {
      return Optional.empty();
    }
    Term values =
        type.name() == SqlType.DECIMAL
            ? summand(argument, scope, group).term()
            : scope.term(argument);
    Term extreme =
        group.build(
            plain(values.type()),
            List.of(values),
            only -> new MinMax(only.get(0), only.get(0), maximum),
            values);
    return Optional.of(shown(extreme, plain(type), group));
  }

  /** The same type, with NULL and without ZEROFILL. */
  private static DataType plain(DataType type) {
    return new DataType(type.name(), type.precision(), type.scale(), type.unsigned(), false, true);
  }

  private Term shown(Term exact, DataType type, WindowBuilder window) {
    if (exact.type().scale() == type.scale()) {
      return exact;
    }
    Numeric number = new Numeric(exact, type, false);
    return window.storesArguments() ? number.stored() : scalars.keepingDigits(number);
  }

  private Numeric summand(Expr argument, Scope scope, WindowBuilder window) {
    // A group's table rounds a number, but never holds the text that it was read from.
    boolean text = window.isOfGroups() && scope.term(argument).type().encoding() == Encoding.TEXT;
    return number(argument, scope, text || !window.storesArguments());
  }

  private Numeric number(Expr argument, Scope scope, boolean unrounded) {
    return (unrounded ? scalars.unrounded(argument, scope) : Optional.<Numeric>empty())
        .orElseGet(() -> converted(argument, scope, unrounded || !scope.readsInPlace()));
  }

  /** The server makes numbers of text, dates and ENUM members in its own ways. */
  private static Numeric converted(Expr argument, Scope scope, boolean deferred) {
    Term term = scope.term(argument);
    DataType type = term.type();
    boolean computed =
        deferred
            && (term instanceof BackendCall
                || (term instanceof SubqueryColumn && scope.stored(argument.bare()).isEmpty()));
    if (computed && type.name() == SqlType.DECIMAL) {
      // Computed from stored parts only now, it still has its hidden digits.
      return Numeric.withHiddenDigits(term);
    } else if (ReportedTypes.mayWrapAround(argument, type)) {
      return Numeric.of(term.unstoredForm("CAST({} AS DECIMAL(20, 0))", MySqlTypes.decimal(20, 0)));
    }
    return Numeric.of(
        switch (type.encoding()) {
          case EXACT, REAL -> term;
          // A date within a choice of text is still read as a date.
          case TEXT ->
              computed
                  ? term.unstoredForm("{} + 0e0", MySqlTypes.DOUBLE)
                  : term.form("{} + 0e0", MySqlTypes.DOUBLE);
          default -> scope.describe(BackendCall.of("{} + 0", term, type));
        });
  }

  @Override
  public Term real(Expr argument, Scope scope) {
    return number(argument, scope, scope.readsInPlace()).real();
  }

  @Override
  public Term bits(Expr argument, Scope scope) {
    Term term = scope.term(argument);
    // A literal without an introducer, such as 0x1F, is a number here.
    boolean number =
        scope.isConstant(argument)
            && argument.operands().isEmpty()
            && !argument.span().first().is("_BINARY");
    if (term.type().encoding() == Encoding.BYTES && term.type().name() != SqlType.NULL && !number) {
      if (term.type().precision() > MAX_BITWISE_BYTES) {
        throw argument
            .span()
            .error(
                Problem.BITWISE_TOO_LONG,
                "The bits of `"
                    + argument
                    + "` cannot be combined, since it may be longer than "
                    + MAX_BITWISE_BYTES
                    + " bytes",
                "Shorten it with SUBSTRING.");
      }
      return term;
    }
    return MySqlTypes.isInteger(term.type()) ? term : term.form("{} | 0", MySqlTypes.UNSIGNED);
  }

  @Override
  public Term text(List<Expr> arguments, Scope scope) {
    List<Term> parts = arguments.stream().map(scope::term).toList();
    if (parts.size() == 1
        && parts.get(0).type().encoding() == Encoding.TEXT
        && parts.get(0).type().name() != SqlType.JSON) {
      return parts.get(0);
    }
    BackendCall joined = scope.describe(call("CONCAT(", arguments, scope));
    if (joined.type().encoding() != Encoding.TEXT && joined.type().precision() > 0) {
      throw arguments
          .get(0)
          .span()
          .error(
              Problem.UNSUPPORTED,
              "Dormer does not join binary strings",
              "CONVERT them to text first.");
    }
    // On 5.7, a number that is computed from a parameter may print as a binary string.
    boolean unsure =
        parts.stream().noneMatch(part -> part.type().encoding() == Encoding.TEXT)
            && arguments.stream().anyMatch(argument -> argument.contains(Expr.Form.PARAMETER));
    return unsure
        ? joined.form("CAST({} AS CHAR)", MySqlTypes.TEXT)
        : scalars.texts().concatenation(joined.withType(MySqlTypes.TEXT), arguments, scope);
  }

  /** Other arguments would lose their form, or their hidden digits, on the way to being text. */
  @Override
  public Optional<GroupConcatRules> groupConcat(List<Expr> arguments, Term text, Scope scope) {
    boolean plain =
        arguments.stream().map(scope::term).allMatch(part -> part.type().name() != SqlType.JSON)
            && !(text instanceof BackendCall && text != scope.term(arguments.get(0)));
    return plain ? scalars.texts().groupConcat(text, scope) : Optional.empty();
  }

  @Override
  public Term count(Counted role, Expr argument, Scope scope) {
    String name =
        switch (role) {
          case BUCKETS -> "The argument of NTILE";
          case POSITION -> "The position of NTH_VALUE";
          case DISTANCE -> "The offset of LAG or LEAD";
        };
    int least = role == Counted.DISTANCE ? 0 : 1;
    return LocalCall.parameter(
        argument.toString(),
        MySqlTypes.SIGNED,
        connection ->
            Exact.constant(
                MySqlConstants.count(argument, least, Problem.WRONG_ARGUMENTS, name, connection)));
  }

  @Override
  public Term json(Expr argument, Scope scope) {
    return exact.written(
        MySqlJson.of(argument, scope, variables.server()), scope.term(argument).type());
  }

  @Override
  public DataType jsonType() {
    return MySqlTypes.JSON;
  }

  @Override
  public DataType continuousType() {
    return variables.server().mariadb()
        ? MySqlTypes.real(MARIADB_PERCENTILE_SCALE)
        : MySqlTypes.DOUBLE;
  }

  /** MariaDB, which alone has the function, does not widen an integer. */
  @Override
  public DataType discreteType(DataType argument, Scope scope) {
    return argument.name() == SqlType.INT && !argument.zerofill()
        ? argument.withNullable(true)
        : valueType(argument, scope);
  }

  @Override
  public List<Term> unify(Expr value, Expr fallback, Scope scope) {
    Term found = scope.term(value);
    Term otherwise = scope.term(fallback);
    if (found.type().name() == SqlType.NULL) {
      return List.of(BackendCall.of("IF(TRUE, NULL, {})", otherwise, otherwise.type()), otherwise);
    }
    return scalars
        .unify(value, fallback, scope)
        .orElseGet(
            () -> {
              List<Expr> arguments = List.of(value, fallback);
              BackendCall first = scope.describe(call("IF(TRUE, ", arguments, scope));
              return List.of(first, call("IF(FALSE, ", arguments, scope).withType(first.type()));
            });
  }

  /** A constant stays as written: MySQL 5 converts only a literal to a column's character set. */
  private BackendCall call(String opening, List<Expr> arguments, Scope scope) {
    List<Expr> varying = arguments.stream().filter(expr -> !scope.isConstant(expr)).toList();
    List<Expr> inputs = varying.isEmpty() ? arguments : varying;
    List<Term> terms = inputs.stream().map(scope::term).toList();
    return new BackendCall(
        arguments.stream().map(Expr::toString).collect(joining(", ", opening, ")")),
        MySqlTypes.TEXT,
        terms.stream().allMatch(Term::isPulled)
            ? terms
            : terms.stream().map(term -> exact.of(term, scope)).toList(),
        references ->
            Sql.concat(
                opening,
                Sql.join(
                    ", ",
                    arguments.stream()
                        .map(
                            expr ->
                                inputs.contains(expr)
                                    ? references.get(inputs.indexOf(expr))
                                    : expr.sql())
                        .toList()),
                ")"),
        true);
  }
}
