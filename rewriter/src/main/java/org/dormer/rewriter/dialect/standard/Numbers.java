package org.dormer.rewriter.dialect.standard;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.dormer.evaluator.EvaluationException;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.scalar.Exact;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Problem;

/** Conversions between the types of numbers. */
public final class Numbers {
  /** The scale at which decimals without one of their own are compared and added. */
  static final int WIDEST_SCALE = 100;

  private final StandardTypes types;

  Numbers(StandardTypes types) {
    this.types = types;
  }

  /** A finite value of any type of numbers. */
  public static BigDecimal decimal(Vector values, int row, DataType type) {
    return switch (values.kind(row)) {
      case INTEGER -> BigDecimal.valueOf(values.integer(row), type.scale());
      case WIDE -> new BigDecimal(values.wide(row), type.scale());
      case REAL -> BigDecimal.valueOf(values.real(row));
      default -> new BigDecimal(values.text(row));
    };
  }

  /** Adds a number that has no more digits after the point than this. */
  public static void add(BigDecimal number, int scale, Vector into) {
    try {
      into.addWide(number.setScale(scale, RoundingMode.UNNECESSARY).unscaledValue());
    } catch (ArithmeticException tooFine) {
      throw new EvaluationException(
          EvaluationException.Reason.OUT_OF_RANGE,
          "A number has more than the "
              + scale
              + " digits after the point that its type allows. CAST it to a DECIMAL that holds it.",
          tooFine);
    }
  }

  /** The type that holds the values of them all. */
  DataType common(List<DataType> all) {
    if (all.stream().anyMatch(StandardTypes::isReal)) {
      return all.stream().allMatch(type -> type.name() == SqlType.FLOAT)
          ? all.get(0).withNullable(true)
          : StandardTypes.DOUBLE;
    } else if (!all.stream().allMatch(StandardTypes::isFixed)) {
      return StandardTypes.DECFLOAT;
    }
    DataType widest = Collections.max(all, Comparator.comparingLong(StandardTypes::wholeDigits));
    return all.stream().allMatch(StandardTypes::isInteger)
        ? widest.withNullable(true)
        : types.decimal(
            StandardTypes.wholeDigits(widest),
            all.stream().mapToInt(DataType::scale).max().orElseThrow());
  }

  /** A number in a type that holds it, or as an approximate one. */
  Term as(Term number, DataType type) {
    DataType own = number.type();
    if (StandardTypes.isReal(type)) {
      return real(number);
    } else if (type.name() != SqlType.DECFLOAT) {
      return atScale(number, type.scale());
    }
    return own.name() == SqlType.DECFLOAT
        ? number
        : converted(
            number,
            type,
            (values, row, result) -> result.addText(decimal(values, row, own).toString()));
  }

  /** An exact number with one scale for all its values, and any other as it is. */
  Term steady(Term number) {
    return number.type().name() == SqlType.DECFLOAT ? atScale(number, WIDEST_SCALE) : number;
  }

  /** Both numbers in one form, in which they compare as they should. */
  List<Term> comparable(Term left, Term right) {
    DataType type = common(List.of(steady(left).type(), steady(right).type()));
    return List.of(as(left, type), as(right, type));
  }

  Term atScale(Term exact, int scale) {
    DataType own = exact.type();
    DataType type = types.decimal(StandardTypes.wholeDigits(own), scale);
    if (own.name() == SqlType.DECFLOAT) {
      return converted(
          exact, type, (values, row, result) -> add(decimal(values, row, own), scale, result));
    }
    return own.scale() == scale
        ? exact
        : LocalCall.of(exact, type, values -> Exact.rescale(values, own.scale(), scale));
  }

  Term real(Term number) {
    DataType own = number.type();
    if (own.name() == SqlType.DECFLOAT) {
      return converted(
          number,
          StandardTypes.DOUBLE,
          (values, row, result) -> result.addReal(Double.parseDouble(values.text(row))));
    }
    return StandardTypes.isReal(own)
        ? number
        : LocalCall.of(number, StandardTypes.DOUBLE, values -> Exact.toReal(values, own.scale()));
  }

  static Term converted(Term values, DataType type, RowWise.Unary conversion) {
    return LocalCall.of(values, type, scalar -> RowWise.of(scalar, conversion));
  }

  /** Exact values at the scale of a type, which fail where they are too large for it. */
  static Scalar checked(Scalar values, DataType type, Expr where) {
    int bits =
        switch (type.name()) {
          case TINYINT -> Byte.SIZE;
          case SMALLINT -> Short.SIZE;
          case INT -> Integer.SIZE;
          case BIGINT -> Long.SIZE;
          default -> 0;
        };
    RowWise.Unary check =
        (value, row, result) -> {
          long high = value.integer(row) >> (bits - 1);
          if (!value.isInteger(row) || (high != 0 && high != -1)) {
            throw where
                .span()
                .error(
                    Problem.OUT_OF_RANGE, "`" + where + "` is out of the range of " + type.name());
          }
          result.addInteger(value.integer(row));
        };
    return bits == 0 ? values : RowWise.of(values, check);
  }
}
