package org.dormer.rewriter.bind;

import java.util.List;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Select;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.Tokens;

/** Names the columns of a query that the backend runs. */
final class ColumnAliases {
  private ColumnAliases() {}

  /** The backend would name a result without an alias by the text that it was sent. */
  static void keepLabels(Select select, Context context) {
    Tokens tokens = select.span().tokens();
    List<Expr> changed =
        select
            .results()
            .filter(result -> result.alias() == null)
            .map(Select.Result::expr)
            .filter(
                expr ->
                    expr.form() != Expr.Form.NAME && tokens.substitutions().anyWithin(expr.span()))
            .toList();
    if (changed.isEmpty()) {
      return;
    }
    List<Span> spans = changed.stream().map(Expr::span).toList();
    List<Sql> aliased =
        changed.stream()
            .map(
                expr -> Sql.words(expr.sql(), "AS", context.quote(context.semantics().label(expr))))
            .toList();
    // It starts at SELECT, so that each result by itself stays as it is.
    Span head = new Span(tokens, select.span().from(), spans.get(spans.size() - 1).to());
    QueryBinder.substitute(head, head.replace(spans, aliased));
  }
}
