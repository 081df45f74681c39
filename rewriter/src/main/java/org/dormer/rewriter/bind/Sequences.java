package org.dormer.rewriter.bind;

import java.util.stream.IntStream;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.Tokens;

/** RAND(1) starts its numbers anew in each statement, so the backend must be sent it only once. */
final class Sequences {
  private Sequences() {}

  static boolean isOne(Expr expr, Semantics semantics) {
    return expr.form() == Expr.Form.FUNCTION
        && !expr.hasWindow()
        && !expr.contains(Expr.Form.AGGREGATE)
        && startsAt(expr.span().tokens(), expr.span().from(), semantics);
  }

  /** For a text that would be sent again and again. */
  static void refuseIn(Span text, Semantics semantics) {
    for (int i = text.from(); i < text.to(); i++) {
      if (startsAt(text.tokens(), i, semantics)) {
        throw text.tokens()
            .at(i)
            .error(
                Problem.UNSUPPORTED,
                "Here a constant seed would give the same random numbers again and again",
                "Leave it out, or add a column to it.");
      }
    }
  }

  private static boolean startsAt(Tokens tokens, int index, Semantics semantics) {
    int end = tokens.after(index + 1) - 1;
    return semantics.isSeeded(tokens.get(index).folded())
        && tokens.get(index + 1).is("(")
        && end > index + 2
        && IntStream.range(index + 2, end)
            .noneMatch(i -> tokens.get(i).isName() && !tokens.get(i + 1).is("("));
  }
}
