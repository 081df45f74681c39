package org.dormer.rewriter.bind;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.expression.Condition;
import org.dormer.rewriter.expression.Output;
import org.dormer.rewriter.expression.SubqueryColumn;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.relation.Relation;
import org.dormer.rewriter.relation.RowSource;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.LockingClause;
import org.dormer.rewriter.syntax.Query;
import org.dormer.rewriter.syntax.Select;
import org.dormer.rewriter.syntax.Span;

/** Binds the outermost query of a statement that returns rows. */
final class ReadBinder {
  private final Context context;

  ReadBinder(Context context) {
    this.context = context;
  }

  BoundStatement bind(Query query) {
    BoundQuery prepared = new QueryBinder(context).query(query, Environment.EMPTY);
    boolean countsFoundRows = query.countsFoundRows();
    Relation result =
        countsFoundRows
            ? prepared.forced().get()
            : prepared.relation().orElseGet(() -> delegate(query.bare(), prepared));
    return new BoundStatement.Read(
        query.bare() instanceof Select select ? showVariables(select, result) : result,
        countsFoundRows,
        context.asksTheTime(),
        context.columnless());
  }

  private Relation showVariables(Select select, Relation result) {
    List<Select.Result> variables =
        select.results().filter(item -> item.expr().isVariable()).toList();
    if (variables.isEmpty()
        || select.span().tokens().all().stream().anyMatch(token -> token.is(":="))) {
      return result;
    }
    List<Column> columns = new ArrayList<>(result.columns());
    List<Output> outputs = new ArrayList<>(result.outputs());
    for (Select.Result variable : variables) {
      String label = Objects.requireNonNullElse(variable.alias(), variable.expr().span().text());
      int index = result.labels().indexOf(label);
      if (index >= 0 && index == result.labels().lastIndexOf(label)) {
        Term stored = outputs.get(index).term();
        Term shown = context.semantics().shownVariable(variable.expr(), stored);
        if (shown != stored) {
          columns.set(index, new Column(label, shown.type(), null));
          outputs.set(index, outputs.get(index).with(shown));
        }
      }
    }
    return new Relation(result.rows(), columns, outputs);
  }

  /** The backend runs the whole text, so it orders and limits the rows too. */
  private Relation delegate(Query query, BoundQuery prepared) {
    Expr limit = query.ownTail().map(Query.Tail::limit).orElse(null);
    boolean endsInValues =
        query instanceof Query.Opaque
            || (query instanceof Query.Compound compound
                && compound.others().get(compound.others().size() - 1).query()
                    instanceof Query.Opaque);
    Span locking = LockingClause.ending(query.span());
    Span unlocked = query.span().before(locking);
    Sql text =
        endsInValues ? Sql.concat("SELECT * FROM (", unlocked.sql(), ") dormer") : unlocked.sql();
    String noRows = context.semantics().noRows();
    Sql empty =
        limit == null || noRows.isEmpty()
            ? Sql.words(text, noRows)
            : unlocked.replace(List.of(limit.span()), List.of(Sql.of("0")));
    List<Column> columns = context.backend().describe(empty);
    if (query instanceof Select select
        && (mayComputeBits(select, columns) || hasUnsureType(select, columns))) {
      return prepared.forced().get();
    }

    List<Term> terms =
        columns.stream()
            .<Term>map(column -> new SubqueryColumn(column.label(), column.type()))
            .toList();
    Sql whole = Sql.words(text, limit == null ? context.semantics().allRows() : "", locking.sql());
    RowSource rows =
        new RowSource.Text(Sql.concat(query.span().tokens().leadingComments(), whole), terms);
    // Both of these are applied once more here, so that a probe for no rows computes nothing.
    if (query instanceof Select select) {
      rows = rows.where(constantConditions(select).stream().map(Condition::of).toList());
    }
    Expr name = context.name("result");
    return new Relation(
        limit == null ? rows : new RowSource.Limit(rows, limit, null),
        prepared.derived().map(derived -> derived.trace(columns, columns::get)).orElse(columns),
        terms.stream().map(term -> new Output(term, name, context.columnless())).toList());
  }

  /** Such a value can be read only in its transport form. */
  private static boolean mayComputeBits(Select select, List<Column> columns) {
    return columns.stream().anyMatch(column -> column.type().name() == SqlType.BIT)
        && select.results().anyMatch(result -> result.expr().form() != Expr.Form.NAME);
  }

  /** Whether an aggregate of something computed is reported with a type that it may not have. */
  private boolean hasUnsureType(Select select, List<Column> columns) {
    List<Expr> results = select.results().map(result -> result.expr().bare()).toList();
    return results.size() == columns.size()
        && IntStream.range(0, results.size())
            .filter(
                i -> context.semantics().changesWhenStored(results.get(i), columns.get(i).type()))
            .anyMatch(i -> results.get(i).operand(0).form() != Expr.Form.NAME);
  }

  private List<Term> constantConditions(Select select) {
    if (!select.having().isEmpty()
        || select
            .expressions()
            .anyMatch(
                expr -> !context.isDeterministic(expr) || expr.contains(Expr.Form.AGGREGATE))) {
      return List.of();
    }
    return BlockBinder.attempt(
            () ->
                Expr.conjuncts(select.where()).stream()
                    .filter(context::isConstant)
                    .map(
                        condition ->
                            context
                                .semantics()
                                .scalars()
                                .condition(condition, context.columnless()))
                    .toList())
        .orElse(List.of());
  }
}
