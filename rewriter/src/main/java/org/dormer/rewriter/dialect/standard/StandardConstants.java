package org.dormer.rewriter.dialect.standard;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.scalar.Exact;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.dialect.Counts;
import org.dormer.rewriter.dialect.Names;
import org.dormer.rewriter.dialect.Probes;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;
import org.dormer.rewriter.syntax.LiteralType;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.StatementException;
import org.dormer.rewriter.syntax.Token;

/**
 * The values of expressions that read no rows: taken from a literal, or else asked of the backend.
 */
record StandardConstants(StandardTypes types) {
  static boolean isApproximate(Token token) {
    return token.type() == Token.Type.NUMBER && Token.fold(token.text()).contains("E");
  }

  static boolean isParameterizedNumber(Expr expr) {
    return LiteralType.largest(expr).isPresent();
  }

  /** A number that may be another one in the next execution. */
  Term parameterized(Expr number) {
    BigDecimal largest = LiteralType.largest(number).orElseThrow();
    return LocalCall.parameter(
        number.toString(),
        typeOf(largest, largest.scale() == 0),
        connection -> Exact.constant(number(number, connection).orElseThrow().unscaledValue()));
  }

  /** The exact value of a parameter, whose type is not known before it is read. */
  Term parameter(Expr parameter) {
    return LocalCall.parameter(
        parameter.toString(),
        StandardTypes.DECFLOAT,
        connection -> {
          Vector value = new Vector(1);
          number(parameter, connection)
              .ifPresentOrElse(number -> value.addText(number.toString()), value::addNull);
          return Scalar.constant(value);
        });
  }

  /** Whether this is a parameter of the caller's, and not one that stands for a literal. */
  static boolean isParameter(Expr expr) {
    return expr.bare().form() == Form.PARAMETER && LiteralType.of(expr.bare()).isEmpty();
  }

  /** A number as the standard types it. */
  Term literal(Expr number) {
    Vector value = new Vector(1);
    if (isApproximate(number.span().first())) {
      value.addReal(Double.parseDouble(number.name()));
      return LocalCall.constant(number, StandardTypes.DOUBLE, Scalar.constant(value));
    }
    BigDecimal digits = new BigDecimal(number.name());
    value.addWide(digits.unscaledValue());
    return LocalCall.constant(number, typeOf(digits, number.isDigits()), Scalar.constant(value));
  }

  private DataType typeOf(BigDecimal literal, boolean isInteger) {
    int bits = isInteger ? literal.unscaledValue().bitLength() : Long.SIZE;
    return bits < Long.SIZE
        ? bits < Integer.SIZE ? DataType.of(SqlType.INT, 10, 0) : StandardTypes.BIGINT
        : types.decimal(Math.max(0, literal.precision() - literal.scale()), literal.scale());
  }

  static DataType type(Sql constant, Backend backend) {
    return backend.describe(select(Sql.words(constant, "AS", Names.column(1)))).get(0).type();
  }

  static Vector value(Sql constant, DataType type, Backend backend) {
    return Probes.first(backend, select(constant), List.of(type)).orElseThrow().column(0);
  }

  static Sql select(Sql constant) {
    return Sql.words("SELECT", constant, "FROM", StandardDialect.ONE_ROW);
  }

  /**
   * A number or a string as text. A parameter is read as text too, which takes a value of any type.
   */
  Optional<String> text(Expr written, Backend backend) {
    Expr constant = written.bare();
    if (constant.form() == Form.NUMBER || isParameterizedNumber(constant)) {
      return Optional.of(backend.literal(constant.sql()).orElse(constant.name()));
    } else if (constant.form() == Form.NULL) {
      return Optional.empty();
    }
    Sql sql =
        constant.form() == Form.PARAMETER
            ? types.cast(constant.sql(), types.longestText())
            : constant.sql();
    DataType type = constant.form() == Form.PARAMETER ? types.longestText() : type(sql, backend);
    Vector value = value(sql, type, backend);
    if (value.isNull(0) || StandardTypes.isText(type)) {
      return value.isNull(0) ? Optional.empty() : Optional.of(value.text(0).strip());
    } else if (!StandardTypes.isNumber(type)
        || (value.isReal(0) && Double.isInfinite(value.real(0)))) {
      throw notANumber(constant);
    }
    return Optional.of(Numbers.decimal(value, 0, type).toString());
  }

  /** Empty for NULL. */
  Optional<BigDecimal> number(Expr constant, Backend backend) {
    return text(constant, backend)
        .map(text -> Counts.parse(text).orElseThrow(() -> notANumber(constant)));
  }

  long count(Expr constant, long least, Problem problem, String role, Backend backend) {
    return Counts.whole(number(constant, backend), least, constant, problem, role);
  }

  private static StatementException notANumber(Expr constant) {
    return constant
        .span()
        .error(Problem.WRONG_ARGUMENTS, "`" + constant + "` must be a finite number");
  }
}
