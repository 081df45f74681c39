package org.dormer.rewriter.bind;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.From;
import org.dormer.rewriter.syntax.Select;
import org.dormer.rewriter.syntax.Span;

/**
 * The columns that ON DUPLICATE KEY UPDATE reads from the tables of a SELECT with windows. They go
 * along with its results, as further columns of the placeholder.
 */
final class UpsertInputs {
  private final Span clause;
  private final Span target;
  private final Context context;
  private final List<Expr> inputs = new ArrayList<>();

  /**
   * Starts without any.
   *
   * @param clause whatever follows the query of an INSERT
   */
  UpsertInputs(Span clause, Span target, Context context) {
    this.clause = clause;
    this.target = target;
    this.context = context;
  }

  /** The SELECT with these columns as its last results. Grouping hides them. */
  Select addedTo(Select select) {
    if (!clause.skip(1).first().is("DUPLICATE")
        || select.distinct()
        || !select.groupBy().isEmpty()) {
      return select;
    }
    List<Expr> assignments = Expr.parseList(clause.skip(4));
    List<String> assigned = assignments.stream().map(each -> each.span().first().folded()).toList();
    List<From.Leaf> tables = select.tables().stream().flatMap(From::leaves).toList();
    assignments.stream()
        .flatMap(assignment -> columns(assignment).skip(1))
        .filter(
            name ->
                name.isSimpleName()
                    ? !assigned.contains(name.name()) && !isOfTarget(name)
                    : tables.stream().anyMatch(table -> table.isCalled(name.qualifier())))
        .forEach(inputs::add);
    return select.plus(inputs);
  }

  private Stream<Expr> columns(Expr expr) {
    if (context.isColumn(expr)) {
      return expr.span().first().is("DEFAULT") ? Stream.empty() : Stream.of(expr);
    }
    return expr.name().equals("VALUES")
        ? Stream.empty()
        : expr.operands().stream().flatMap(this::columns);
  }

  private boolean isOfTarget(Expr name) {
    try {
      context.describe(Sql.words("SELECT", name.sql(), "FROM", target.text()));
      return true;
    } catch (BackendException unknown) {
      return false;
    }
  }

  int count() {
    return inputs.size();
  }

  /** The clause over the placeholder, whose last columns are these. */
  Sql clause(List<Object> columns) {
    return clause.replace(
        inputs.stream().map(Expr::span).toList(),
        columns.subList(columns.size() - count(), columns.size()).stream()
            .map(Sql::words)
            .toList());
  }
}
