package org.dormer.driver.mysql;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Token;
import org.dormer.rewriter.syntax.Tokens;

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

  /**
   * Replaces each argument that has a literal. The result is empty if the places of the {@code ?}
   * marks depend on which of the grammars the session has.
   */
  public static Optional<Sql> substitute(
      Sql statement, List<Optional<String>> literals, List<Grammar> grammars) {
    List<List<Integer>> candidates =
        grammars.stream()
            .map(grammar -> marks(statement, grammar))
            .filter(marks -> marks.size() == literals.size())
            .distinct()
            .toList();
    if (candidates.size() != 1) {
      return Optional.empty();
    }
    StringBuilder text = new StringBuilder();
    List<Sql.Argument> remaining = new ArrayList<>();
    int copied = 0;
    for (int i = 0; i < literals.size(); i++) {
      int mark = candidates.get(0).get(i);
      if (literals.get(i).isPresent()) {
        text.append(statement.text(), copied, mark);
        text.append(' ').append(literals.get(i).get()).append(' ');
        copied = mark + 1;
      } else {
        remaining.add(statement.arguments().get(i));
      }
    }
    return Optional.of(new Sql(text + statement.text().substring(copied), remaining));
  }

  private static List<Integer> marks(Sql statement, Grammar grammar) {
    return new Tokens(statement.text(), grammar)
        .all().stream()
            .filter(token -> token.type() == Token.Type.PARAMETER)
            .map(Token::start)
            .toList();
  }
}
