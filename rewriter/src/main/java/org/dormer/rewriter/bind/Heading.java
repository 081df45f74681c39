package org.dormer.rewriter.bind;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Names;
import org.dormer.rewriter.relation.Relation;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.From;
import org.dormer.rewriter.syntax.Select;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.Tokens;

/**
 * The part of a query's text that names its columns. A query may label two results alike, but a
 * derived table may not.
 *
 * @param distinct a text for the span under which no two columns have one name
 */
record Heading(Span span, Supplier<List<String>> labels, Supplier<Sql> distinct) {
  /** Of a text whose columns have different names already. */
  static Heading of(Span span, Context context) {
    return new Heading(span, () -> describe(span, context), span::sql);
  }

  static Heading of(Select select, Context context) {
    Span list = select.span().before(select.from());
    return new Heading(
        list,
        () -> describe(select.span().before(select.tail().span()), context),
        () -> withDistinctNames(select, list, context));
  }

  /** Of the placeholder that stands for a relation. */
  static Heading of(Span placeholder, Relation relation, Context context) {
    List<String> names =
        IntStream.rangeClosed(1, relation.columns().size()).mapToObj(Names::column).toList();
    return new Heading(
        placeholder,
        relation::labels,
        () -> context.inlineResults(relation.renamed(names, placeholder)));
  }

  /** The text of a query with this heading, fit to be a derived table. */
  Sql withDistinctNames(Span query) {
    return query.replace(List.of(span), List.of(distinct.get()));
  }

  private static List<String> describe(Span query, Context context) {
    return context.describe(query.sql()).stream().map(Column::label).toList();
  }

  /** A result keeps its name if it can, since the other clauses may use it. */
  private static Sql withDistinctNames(Select select, Span list, Context context) {
    Set<String> taken = new HashSet<>();
    List<Span> items = new ArrayList<>();
    List<Sql> texts = new ArrayList<>();
    for (Select.Item item : select.items()) {
      if (item instanceof Select.Result result) {
        items.add(withAlias(result));
        texts.add(distinctly(result, taken, context));
      } else if (item instanceof Select.Star star && mayRepeatNames(star, select)) {
        items.add(star.span());
        texts.add(
            Sql.join(
                ", ",
                new FromColumns(select, context.semantics(), context.backend())
                    .expand(star).stream()
                        .map(column -> distinctly(new Select.Result(column, null), taken, context))
                        .toList()));
      }
    }
    return Sql.concat("SELECT ", select.hints().optimizer(), list.skip(1).replace(items, texts));
  }

  private static boolean mayRepeatNames(Select.Star star, Select select) {
    return select.items().size() > 1
        || (star.qualifier().isEmpty() && select.tables().orElse(null) instanceof From.Join);
  }

  private static Sql distinctly(Select.Result result, Set<String> taken, Context context) {
    Expr expr = result.expr();
    String name =
        result.alias() != null
            ? context.fold(result.alias())
            : expr.form() == Expr.Form.NAME ? expr.name() : null;
    if (name != null && taken.add(name)) {
      return withAlias(result).sql();
    }
    String made = Names.column(taken.size() + 1);
    taken.add(made);
    return Sql.words(expr.sql(), "AS", made);
  }

  private static Span withAlias(Select.Result result) {
    Span expr = result.expr().span();
    Tokens tokens = expr.tokens();
    int words = result.alias() == null ? 0 : tokens.get(expr.to()).is("AS") ? 2 : 1;
    return new Span(tokens, expr.from(), expr.to() + words);
  }
}
