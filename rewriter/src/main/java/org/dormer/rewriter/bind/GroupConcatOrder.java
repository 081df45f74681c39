package org.dormer.rewriter.bind;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Semantics.DialectTrait;
import org.dormer.rewriter.expression.Output;
import org.dormer.rewriter.expression.OverCall;
import org.dormer.rewriter.expression.SubqueryColumn;
import org.dormer.rewriter.relation.Boundary;
import org.dormer.rewriter.relation.Relation;
import org.dormer.rewriter.relation.RowSource;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.From;
import org.dormer.rewriter.syntax.Select;
import org.dormer.rewriter.syntax.Span;

/**
 * MySQL 8 concatenates the rows of a group in the order of the subquery that they come from. MySQL
 * 5 takes them by their addresses in memory, so it is told the order.
 *
 * <pre>
 * SELECT GROUP_CONCAT(x) FROM (rows) q GROUP BY g
 * SELECT GROUP_CONCAT(x ORDER BY q.position) FROM (rows with positions) q GROUP BY g
 * </pre>
 */
record GroupConcatOrder(Select select, Environment environment, Context context) {

  void keep(Map<From.Leaf, Relation> relations) {
    if (context.has(DialectTrait.UNSTABLE_GROUPING) && !select.groupBy().isEmpty()) {
      relations.forEach(this::keep);
    }
  }

  private void keep(From.Leaf leaf, Relation relation) {
    List<Expr> calls =
        Stream.concat(select.expressions(), Expr.conjuncts(select.having()).stream())
            .flatMap(Expr::parts)
            .flatMap(this::withKeys)
            .filter(call -> isUnordered(call) && readsOnly(call, leaf, relation))
            .toList();
    if (calls.isEmpty() || select.items().stream().anyMatch(item -> showsAll(item, leaf))) {
      return;
    }
    String position = "dormer_position_" + leaf.span().from();
    TableReader reader =
        new TableReader(
            leaf, select.tables().orElseThrow(), select.span(), select.where(), false, environment);
    Sql rows =
        context.inline(
            numbered(relation, position),
            label -> label.equals(position) || reader.uses(label),
            boundary -> reader.rows(boundary, context),
            label -> false,
            (label, column) -> column);
    QueryBinder.substitute(
        leaf.span(), Sql.words("(", rows, context.semantics().noLimit(), ")", leaf.alias()));
    for (Expr call : calls) {
      Span end = afterArguments(call);
      QueryBinder.substitute(
          end, Sql.words(" ORDER BY", leaf.alias() + "." + position, end.text()));
    }
  }

  private Stream<Expr> withKeys(Expr part) {
    if (part.form() != Expr.Form.WINDOW) {
      return Stream.of(part);
    }
    return Stream.concat(Stream.of(part.over().window()), select.windows().values().stream())
        .flatMap(window -> window.inputs().stream())
        .flatMap(Expr::parts);
  }

  private static boolean isUnordered(Expr call) {
    return call.form() == Expr.Form.AGGREGATE
        && call.name().equals("GROUP_CONCAT")
        && !call.span().tokens().get(call.span().from() + 2).is("DISTINCT")
        && !call.operands().isEmpty()
        && !afterArguments(call).first().is("ORDER");
  }

  private static Span afterArguments(Expr call) {
    return call.span().tokens().at(call.operand(call.operands().size() - 1).span().to());
  }

  /** Rows with one position then give one text. Others, the server would put in reverse. */
  private boolean readsOnly(Expr call, From.Leaf leaf, Relation relation) {
    List<String> labels = relation.labels().stream().map(context::fold).toList();
    return select.tables().orElseThrow() instanceof From.Leaf
        || (call.span().subqueries().isEmpty()
            && call.parts()
                .filter(context::isColumn)
                .allMatch(
                    name ->
                        name.isSimpleName()
                            ? labels.contains(name.name())
                            : leaf.isCalled(name.qualifier())));
  }

  private static boolean showsAll(Select.Item item, From.Leaf leaf) {
    return item instanceof Select.Star star && star.includes(leaf);
  }

  private Relation numbered(Relation relation, String label) {
    Boundary boundary = Boundary.of(relation);
    List<SubqueryColumn> passed =
        IntStream.range(0, relation.columns().size()).mapToObj(boundary::column).toList();
    Relation rows = SetBinder.over(boundary.scan(), relation.labels(), passed, context);
    OverCall position = new Groups(List.of(), List.of(), context).position();
    List<Column> columns = new ArrayList<>(rows.columns());
    columns.add(new Column(label, position.type(), null));
    List<Output> outputs = new ArrayList<>(rows.outputs());
    outputs.add(new Output(position, context.name(label), context.columnless()));
    return new Relation(new RowSource.Numbered(rows.rows(), position), columns, outputs);
  }
}
