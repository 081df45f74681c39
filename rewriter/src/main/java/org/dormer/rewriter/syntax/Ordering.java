package org.dormer.rewriter.syntax;

/** One element of an ORDER BY. */
public record Ordering(Expr expr, boolean descending, Nulls nulls) {
  /** Where NULLs go. By DEFAULT they are the smallest values. */
  public enum Nulls {
    DEFAULT,
    FIRST,
    LAST
  }

  public Ordering with(Expr other) {
    return new Ordering(other, descending, nulls);
  }

  static Ordering parse(Cursor cursor, ExpressionParser expressions) {
    Expr expr = expressions.expression();
    boolean descending = !cursor.accept("ASC") && cursor.accept("DESC");
    Nulls nulls = Nulls.DEFAULT;
    if (cursor.accept("NULLS")) {
      nulls = cursor.accept("FIRST") ? Nulls.FIRST : Nulls.LAST;
      if (nulls == Nulls.LAST && !cursor.accept("LAST")) {
        throw cursor.unexpected("FIRST or LAST");
      }
    } else if (descending && cursor.grammar().has(Grammar.Trait.NULLS_FIRST_DESCENDING)) {
      nulls = Nulls.FIRST;
    } else if (!descending && cursor.grammar().has(Grammar.Trait.NULLS_LAST_ASCENDING)) {
      nulls = Nulls.LAST;
    }
    return new Ordering(expr, descending, nulls);
  }
}
