package org.dormer.rewriter.syntax;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Optional;

/**
 * All that a plan may know of a literal that a {@link StatementTemplate} has made a parameter of.
 */
public sealed interface LiteralType {
  /** The most characters that such a number has. */
  int MAX_DIGITS = 18;

  /**
   * A number without sign or exponent, which has the scale of {@code largest} and fits its type.
   */
  record Numeric(BigDecimal largest) implements LiteralType {}

  /** A string of so many ASCII characters. */
  record Characters(int length) implements LiteralType {}

  /** A string of any length. */
  record AnyString() implements LiteralType {}

  /** Empty for anything but such a parameter. */
  static Optional<LiteralType> of(Expr expr) {
    Span span = expr.span();
    return expr.form() == Expr.Form.PARAMETER
        ? span.tokens().literalType(span.first())
        : Optional.empty();
  }

  /** The largest value of an expression, if it is a parameter that stands for a number. */
  static Optional<BigDecimal> largest(Expr expr) {
    return of(expr).orElse(null) instanceof Numeric number
        ? Optional.of(number.largest())
        : Optional.empty();
  }

  /** For a literal in a condition, where nothing shows how wide its type is. */
  static LiteralType widest(Token literal) {
    return literal.type() == Token.Type.STRING
        ? new AnyString()
        : new Numeric(nines(MAX_DIGITS, new BigDecimal(literal.text()).scale()));
  }

  /** For a literal that is a column of the result. Every backend gives all of these one type. */
  static LiteralType exact(Token literal) {
    if (literal.type() == Token.Type.STRING) {
      return new Characters(literal.unquoted().length());
    }
    BigDecimal number = new BigDecimal(literal.text());
    BigDecimal largest = nines(number.precision(), number.scale());
    BigDecimal largestInt = BigDecimal.valueOf(Integer.MAX_VALUE);
    boolean fitsInt = number.scale() == 0 && number.compareTo(largestInt) <= 0;
    return new Numeric(fitsInt ? largest.min(largestInt) : largest);
  }

  private static BigDecimal nines(int digits, int scale) {
    return new BigDecimal(BigInteger.TEN.pow(digits).subtract(BigInteger.ONE), scale);
  }
}
