package org.dormer.rewriter.dialect.mysql;

import java.util.List;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.term.Local;
import org.dormer.rewriter.term.NotLocal;

/** Gives the results of CASE, COALESCE and the like the one type that MySQL 8 gives them. */
final class Branches {
  private Branches() {}

  /**
   * The same numbers, each with the common type and scale.
   *
   * @param computesUnsigned whether one is unsigned arithmetic, a BIGINT however few its digits
   */
  static List<Numeric> unify(List<Numeric> numbers, boolean computesUnsigned) {
    NotLocal.unless(!numbers.isEmpty());
    int shownScale =
        numbers.stream().mapToInt(number -> number.shown().scale()).max().orElseThrow();
    if (numbers.stream().anyMatch(Numeric::isReal)) {
      DataType real = MySqlTypes.real(shownScale);
      // The server's own table of types: FLOAT absorbs every integer but a plain INT.
      boolean wide =
          numbers.stream()
              .map(
                  number ->
                      number.term() instanceof Local && number.isInteger()
                          ? SqlType.BIGINT
                          : number.shown().name())
              .anyMatch(
                  name ->
                      name == SqlType.DOUBLE
                          || name == SqlType.DECIMAL
                          || name == SqlType.INT
                          || name == SqlType.BIT);
      DataType type = wide ? real : DataType.of(SqlType.FLOAT, real.precision(), real.scale());
      return numbers.stream().map(number -> new Numeric(number.real(), type, true)).toList();
    }
    DataType type = exactType(numbers, shownScale, computesUnsigned);
    int scale = numbers.stream().mapToInt(Numeric::scale).max().orElseThrow();
    boolean steady =
        numbers.stream().allMatch(number -> number.steady() && number.scale() == scale);
    return numbers.stream()
        .map(number -> new Numeric(number.atScale(scale), type, steady))
        .toList();
  }

  private static DataType exactType(List<Numeric> numbers, int scale, boolean computesUnsigned) {
    boolean unsigned = numbers.stream().allMatch(Numeric::isUnsigned);
    boolean beyondSigned =
        computesUnsigned
            || numbers.stream()
                .anyMatch(
                    number ->
                        number.isUnsigned()
                            && (number.shown().name() == SqlType.BIT
                                || number.shown().precision() >= 20));
    if (numbers.stream().allMatch(Numeric::isInteger) && (unsigned || !beyondSigned)) {
      return MySqlTypes.integer(
          numbers.stream().mapToLong(number -> number.shown().precision()).max().orElseThrow(),
          unsigned);
    }
    long whole = numbers.stream().mapToLong(Numeric::wholeDigits).max().orElseThrow();
    NotLocal.unless(whole + scale <= MySqlTypes.MAX_PRECISION);
    return MySqlTypes.decimal(whole, scale);
  }
}
