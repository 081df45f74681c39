package org.dormer.rewriter.dialect;

import java.util.Optional;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;
import org.dormer.rewriter.syntax.Span;

/** The strings that mean the same in every character set and mode, so no backend need read them. */
public final class StringLiterals {
  private StringLiterals() {}

  /** The value of such a string, if it stands in the text that a plan is made from. */
  public static Optional<String> written(Expr expr) {
    Span span = expr.span();
    return expr.form() == Form.STRING && span.to() - span.from() == 1
        ? plain(span.first().text())
        : Optional.empty();
  }

  /** The same in one execution, which also knows the literals that its plan left out. */
  public static Optional<String> of(Expr expr, Backend backend) {
    return written(expr).or(() -> backend.literal(expr.sql()).flatMap(StringLiterals::plain));
  }

  /** The value of a token. */
  public static Optional<String> plain(String token) {
    return token.startsWith("'")
            && token.chars().allMatch(each -> each >= ' ' && each <= '~' && each != '\\')
        ? Optional.of(token.substring(1, token.length() - 1).replace("''", "'"))
        : Optional.empty();
  }
}
