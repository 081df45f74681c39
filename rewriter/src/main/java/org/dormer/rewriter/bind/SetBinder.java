package org.dormer.rewriter.bind;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.dormer.evaluator.function.Count;
import org.dormer.evaluator.scalar.Comparison;
import org.dormer.evaluator.scalar.Exact;
import org.dormer.evaluator.scalar.Logic;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.dialect.Names;
import org.dormer.rewriter.dialect.RelationRules.United;
import org.dormer.rewriter.dialect.Semantics.DialectTrait;
import org.dormer.rewriter.dialect.WindowRules;
import org.dormer.rewriter.expression.Condition;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.NotLocal;
import org.dormer.rewriter.expression.Order;
import org.dormer.rewriter.expression.Output;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.SubqueryColumn;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.relation.Boundary;
import org.dormer.rewriter.relation.Relation;
import org.dormer.rewriter.relation.RowSource;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Ordering;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.Query;
import org.dormer.rewriter.syntax.Span;

/** Computes UNION, INTERSECT and EXCEPT locally, and the ORDER BY and LIMIT after them. */
final class SetBinder {
  private final Context context;

  SetBinder(Context context) {
    this.context = context;
  }

  Relation combine(Query.Compound compound, List<Relation> branches) {
    List<Query.Branch> others = compound.others();
    Relation result = branches.get(0);

    int next = 0;
    while (next < others.size()) {
      Query.Branch branch = others.get(next);
      boolean union = branch.operator().equals("UNION");

      List<Relation> run = new ArrayList<>(List.of(result));
      do {
        checkWidth(
            branches.get(next + 1), result.columns().size(), others.get(next).query().span());
        run.add(branches.get(++next));
      } while (union
          && next < others.size()
          && others.get(next).operator().equals("UNION")
          && others.get(next).all() == branch.all());
      result = apply(branch, run);
    }
    return result;
  }

  static void checkWidth(Relation branch, int columns, Span where) {
    if (branch.columns().size() != columns) {
      throw where.error(
          Problem.COLUMN_COUNT,
          "This SELECT has " + branch.columns().size() + " columns, but the first has " + columns);
    }
  }

  private Relation apply(Query.Branch operation, List<Relation> branches) {
    Boundary boundary = new Boundary(branches, false);
    List<String> labels = branches.get(0).labels();
    List<SubqueryColumn> columns = new ArrayList<>();
    for (String label : labels) {
      List<Output> outputs =
          branches.stream().map(branch -> branch.outputs().get(columns.size())).toList();
      columns.add(boundary.unite(label, context.semantics().relations().unite(outputs)));
    }
    Relation all = over(boundary.scan(), labels, columns, context);
    if (operation.all() && operation.operator().equals("UNION")) {
      return all;
    }
    List<Term> keys = keys(all, context);
    RowSource rows =
        operation.operator().equals("UNION")
            ? new RowSource.Distinct(all.rows(), keys)
            : Groups.keepingOrder(
                boundary.scan(), both -> match(operation, boundary, both, keys), context);
    return all.withRows(
        context.has(DialectTrait.SORTED_SET_OPERATIONS)
            ? new RowSource.Sort(rows, keys.stream().map(Order::ascending).toList())
            : rows);
  }

  /**
   * Keeps those of the left side's rows that the right side has a match for, or has none for. With
   * ALL, each row on the right is a match only once; else only the first row of each key counts.
   */
  private RowSource match(
      Query.Branch operation, Boundary boundary, RowSource both, List<Term> keys) {
    DataType count = context.semantics().windows().type(WindowRules.Result.COUNT);
    Output model = boundary.branches().get(0).outputs().get(0);
    Term side =
        boundary.unite(
            "side",
            new United(
                count,
                List.of(
                    model.with(LocalCall.nullOf(count)),
                    model.with(LocalCall.constant(1, count, Exact.constant(1)))),
                0));
    Groups groups = new Groups(List.of(), keys, context);
    Term matches =
        groups.window(context.name("matches"), List.of(), null, false).of(count, side, Count::new);
    boolean except = operation.operator().equals("EXCEPT");
    // The left side's rows come first in each group.
    Term needed =
        operation.all() ? groups.position() : LocalCall.constant(1, count, Exact.constant(1));
    Term matched =
        LocalCall.of(
            operation.operator(),
            matches,
            needed,
            count,
            (except ? Comparison.LESS : Comparison.GREATER_OR_EQUAL)::of);
    Term keep =
        LocalCall.of(
            operation.operator(),
            side,
            matched,
            count,
            (sides, tests) -> Logic.and(Logic.isNull(sides), tests));
    RowSource rows = operation.all() ? groups.allRows(both) : groups.firstRows(both, List.of());
    return rows.where(List.of(Condition.of(keep)));
  }

  Relation order(Relation body, Query.Ordered ordered) {
    Query.Tail tail = ordered.tail();
    Boundary boundary = Boundary.of(body);
    List<SubqueryColumn> columns =
        IntStream.range(0, body.columns().size()).mapToObj(boundary::column).toList();
    Relation passed = over(boundary.scan(), body.labels(), columns, context);
    Scope scope = passed.outputs().get(0).scope();
    List<Order> order = new ArrayList<>();
    for (Ordering ordering : tail.orderBy()) {
      Expr alone = ordering.expr().bare();
      Expr position = alone.form() == Expr.Form.COLLATE ? alone.operand(0).bare() : alone;
      OptionalInt index =
          Results.position(position, context.semantics())
              .map(number -> Results.index(number, position.span(), columns.size(), "ORDER BY"))
              .map(OptionalInt::of)
              .orElseGet(() -> CompoundOrder.find(position, ordered.body(), context));
      NotLocal.unless(
          index.isPresent()
              || alone
                  .parts()
                  .noneMatch(
                      part -> part.form() == Expr.Form.OPAQUE || part.form() == Expr.Form.TABLE));
      Optional<Expr> result =
          index.stream().mapToObj(i -> passed.outputs().get(i).expr()).findAny();
      Expr key = result.isPresent() ? alone.withAliases(leaf -> result) : alone;
      order.add(Order.of(ordering, context.semantics().keys().sortKey(key, scope)));
    }
    return new Relation(
        BlockBinder.finish(passed.rows(), order, tail), body.columns(), passed.outputs());
  }

  /** A relation of columns that expressions can name by their labels. */
  static Relation over(
      RowSource rows, List<String> labels, List<SubqueryColumn> columns, Context context) {
    List<Expr> names =
        IntStream.range(0, columns.size())
            .mapToObj(i -> context.name(Names.column(i + 1)))
            .toList();
    List<String> folded = labels.stream().map(context::fold).toList();
    Compiler scope =
        new Compiler(
            context,
            Compiler.namesOnly(
                name -> {
                  int index =
                      names.contains(name) || !name.isSimpleName()
                          ? names.indexOf(name)
                          : folded.indexOf(name.name());
                  return index < 0 ? Optional.empty() : Optional.of(columns.get(index));
                }));
    return new Relation(
        rows,
        IntStream.range(0, columns.size())
            .mapToObj(i -> new Column(labels.get(i), columns.get(i).type(), null))
            .toList(),
        IntStream.range(0, columns.size())
            .mapToObj(i -> new Output(columns.get(i), names.get(i), scope))
            .toList());
  }

  static List<Term> keys(Relation relation, Context context) {
    return relation.outputs().stream()
        .map(output -> context.semantics().keys().sortKey(output.expr(), output.scope()))
        .toList();
  }
}
