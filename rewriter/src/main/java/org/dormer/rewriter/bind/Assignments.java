package org.dormer.rewriter.bind;

import java.util.ArrayList;
import java.util.List;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.Tokens;

/** The assignments of an UPDATE, on a backend where each one sees the values of those before it. */
record Assignments(List<Assignment> all) {
  static final Assignments NONE = new Assignments(List.of());

  /** One {@code target = value}. */
  record Assignment(Span target, Span value) {
    boolean sets(Expr name) {
      return name.form() == Expr.Form.NAME
          && name.span().last().folded().equals(target.last().folded())
          && (name.isSimpleName()
              || target.to() - target.from() < 3
              || name.qualifier().equals(target.tokens().get(target.to() - 3).folded()));
    }
  }

  /** Takes the clause from its word SET on. */
  static Assignments of(Span clause) {
    Tokens tokens = clause.tokens();
    List<Assignment> all = new ArrayList<>();
    int end = clause.from();
    while (end < clause.to()) {
      int start = end + 1;
      int operator = start;
      while (operator < clause.to()
          && !tokens.get(operator).is("=")
          && !tokens.get(operator).is(":=")) {
        operator++;
      }
      end = operator;
      while (end < clause.to() && !tokens.get(end).is(",")) {
        end = tokens.after(end);
      }
      all.add(new Assignment(new Span(tokens, start, operator), new Span(tokens, operator, end)));
    }
    return new Assignments(List.copyOf(all));
  }

  /** Whether a name reads a value that the statement has assigned, and not that of the table. */
  boolean readsNewValue(Expr name) {
    return all.stream().anyMatch(each -> each.value().contains(name.span()))
        && all.stream().anyMatch(each -> each.value().to() < name.span().from() && each.sets(name));
  }
}
