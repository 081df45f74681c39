package org.dormer.rewriter.dialect.mysql;

import org.dormer.evaluator.scalar.Exact;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.Term;

/**
 * A number within an expression.
 *
 * @param term its values; those of a quotient have more digits than {@code shown}, and the
 *     operations above it use them all
 * @param shown the type that the user sees
 * @param steady whether the server, too, holds every value at the scale of the term
 */
record Numeric(Term term, DataType shown, boolean steady) {
  /** Three words of digits: as many as a quotient of two decimals has. */
  private static final int HIDDEN_SCALE = 27;

  static Numeric of(Term term) {
    return new Numeric(term, term.type(), true);
  }

  /** A decimal that the server computes, with every digit that it holds. */
  static Numeric withHiddenDigits(Term decimal) {
    DataType type = decimal.type();
    long whole = MySqlTypes.wholeDigits(type);
    int scale =
        (int) Math.max(type.scale(), Math.min(MySqlTypes.MAX_PRECISION - whole, HIDDEN_SCALE));
    return new Numeric(
        decimal.unstoredForm(
            "CAST({} AS DECIMAL(65, " + scale + "))", MySqlTypes.decimal(whole, scale)),
        type,
        false);
  }

  boolean isReal() {
    return shown.encoding() == Encoding.REAL;
  }

  boolean isInteger() {
    return MySqlTypes.isInteger(shown);
  }

  boolean isUnsigned() {
    return MySqlTypes.isUnsignedInteger(shown);
  }

  /** The scale of the values, hidden digits included. */
  int scale() {
    return term.type().scale();
  }

  long wholeDigits() {
    return MySqlTypes.wholeDigits(shown);
  }

  Term atScale(int scale) {
    return scale == scale()
        ? term
        : LocalCall.of(
            term,
            MySqlTypes.decimal(wholeDigits(), scale),
            values -> Exact.rescale(values, scale(), scale));
  }

  Term real() {
    return isReal()
        ? term
        : LocalCall.of(term, MySqlTypes.DOUBLE, values -> Exact.toReal(values, scale()));
  }

  /** The value as a temporary table holds it: a DOUBLE is rounded only when it is shown. */
  Term stored() {
    return shown.name() == SqlType.DOUBLE
        ? LocalCall.of(term, shown, values -> values)
        : assigned();
  }

  /** The value as a declared column of its type would hold it, or that of a UNION. */
  Term assigned() {
    if (!isReal()) {
      return LocalCall.of(term, shown, values -> Exact.rescale(values, scale(), shown.scale()));
    }
    double unit = Math.pow(10, shown.scale());
    boolean fixed = shown.scale() < DataType.FLOATING;
    if (!fixed && shown.name() == SqlType.DOUBLE) {
      return LocalCall.of(term, shown, values -> values);
    }
    RowWise.Unary round =
        (value, row, result) -> {
          double number = value.real(row);
          double whole = Math.floor(number);
          double rounded = fixed ? whole + Math.rint((number - whole) * unit) / unit : number;
          result.addReal(shown.name() == SqlType.FLOAT ? (float) rounded : rounded);
        };
    return LocalCall.of(term, shown, values -> RowWise.of(values, round));
  }
}
