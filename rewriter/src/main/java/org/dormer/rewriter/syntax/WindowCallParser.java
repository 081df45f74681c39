package org.dormer.rewriter.syntax;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.dormer.rewriter.syntax.Expr.Form;
import org.dormer.rewriter.syntax.Expr.Modifier;
import org.jspecify.annotations.Nullable;

/** Reads one call that is known to end in OVER. Which function takes what is not its concern. */
final class WindowCallParser {
  private final Cursor cursor;
  private final ExpressionParser expressions;
  private final Map<Modifier, Span> modifiers = new EnumMap<>(Modifier.class);

  WindowCallParser(Cursor cursor, ExpressionParser expressions) {
    this.cursor = cursor;
    this.expressions = expressions;
  }

  /** Reads from the opening parenthesis on. */
  Expr call(String name, int start) {
    Inside inside = inside(name);
    List<Ordering> order = inside.order();
    if (accept(Modifier.WITHIN_GROUP, Modifier.ORDER_BY)) {
      cursor.expect("(", "ORDER", "BY");
      order = orderings();
      cursor.expect(")");
    }
    either(Modifier.FROM_FIRST, Modifier.FROM_LAST);
    either(Modifier.RESPECT_NULLS, Modifier.IGNORE_NULLS);
    Expr filter = null;
    if (accept(Modifier.FILTER)) {
      cursor.expect("(", "WHERE");
      filter = expressions.expression();
      cursor.expect(")");
    }
    cursor.expect("OVER");
    WindowSpec window = new WindowParser(cursor, expressions).reference();
    return new Expr(
        Form.WINDOW,
        name,
        cursor.since(start),
        inside.arguments(),
        new Expr.Over(window, modifiers, filter, inside.separator(), order));
  }

  /** What an aggregate without OVER has in its parentheses, as the modifiers of such a call. */
  Expr.Over modifiers(String name, WindowSpec window) {
    Inside inside = inside(name);
    return new Expr.Over(window, modifiers, null, inside.separator(), inside.order());
  }

  private record Inside(List<Expr> arguments, List<Ordering> order, @Nullable Expr separator) {}

  private Inside inside(String name) {
    cursor.expect("(");
    boolean distinct = !cursor.accept("ALL") && accept(Modifier.DISTINCT);
    boolean none = !distinct && ((name.equals("COUNT") && cursor.accept("*")) || cursor.at(")"));
    List<Expr> arguments = none ? List.of() : cursor.list(this::argument);
    List<Ordering> order = accept(Modifier.ORDER_BY) ? orderings() : List.of();
    Expr separator = accept(Modifier.SEPARATOR) ? expressions.primary() : null;
    if (name.equals("LISTAGG")) {
      overflow();
    }
    cursor.expect(")");
    return new Inside(arguments, order, separator);
  }

  /** Some engines put IGNORE NULLS after the first argument, and others after the last. */
  private Expr argument() {
    Expr argument = expressions.expression();
    either(Modifier.RESPECT_NULLS, Modifier.IGNORE_NULLS);
    return argument;
  }

  private List<Ordering> orderings() {
    return cursor.list(() -> Ordering.parse(cursor, expressions));
  }

  private void overflow() {
    if (cursor.at("ON", "OVERFLOW", "TRUNCATE")) {
      throw cursor.unsupported("ON OVERFLOW TRUNCATE");
    }
    cursor.accept("ON", "OVERFLOW", "ERROR");
  }

  private void either(Modifier one, Modifier other) {
    if (!accept(one, other)) {
      accept(other, one);
    }
  }

  /** Takes a modifier if it comes next. It may follow neither itself nor a rival. */
  private boolean accept(Modifier modifier, Modifier... rivals) {
    int start = cursor.index();
    if (!cursor.accept(modifier.name().split("_", -1))) {
      return false;
    }
    Span words = cursor.since(start);
    for (Modifier earlier : modifiers.keySet()) {
      if (earlier == modifier || List.of(rivals).contains(earlier)) {
        throw words.error(Problem.SYNTAX, modifier + " cannot follow " + earlier + " in one call");
      }
    }
    modifiers.put(modifier, words);
    return true;
  }
}
