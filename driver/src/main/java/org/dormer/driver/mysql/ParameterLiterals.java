package org.dormer.driver.mysql;

import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.dormer.rewriter.backend.Sql;

/** Writes literals in the place of parameters. */
public final class ParameterLiterals {
  private ParameterLiterals() {}

  /**
   * With an exponent, since a number without one is a DECIMAL. Empty for NaN and the infinities.
   */
  public static Optional<String> ofDouble(double value) {
    String digits = Double.toString(value);
    return Double.isFinite(value)
        ? Optional.of(digits.contains("E") ? digits : digits + "E0")
        : Optional.empty();
  }

  /** Replaces each argument that has a literal. */
  public static Sql substitute(Sql statement, List<Optional<String>> literals) {
    Iterator<Optional<String>> each = literals.iterator();
    return statement.replace(
        slot ->
            slot instanceof Sql.Argument
                ? each.next().map(literal -> Sql.concat(" ", literal, " "))
                : Optional.empty());
  }
}
