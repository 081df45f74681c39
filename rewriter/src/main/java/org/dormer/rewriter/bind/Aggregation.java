package org.dormer.rewriter.bind;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.dialect.WindowBuilder;
import org.dormer.rewriter.dialect.WindowRules;
import org.dormer.rewriter.expression.NotLocal;
import org.dormer.rewriter.expression.Order;
import org.dormer.rewriter.expression.OverCall;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.SubqueryColumn;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.function.FunctionCatalog;
import org.dormer.rewriter.function.GroupConcat;
import org.dormer.rewriter.relation.RowSource;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;
import org.dormer.rewriter.syntax.Span;
import org.jspecify.annotations.Nullable;

/** The GROUP BY and the aggregates of a block that Dormer computes. */
final class Aggregation {

  private final Context context;
  private final Scope scope;
  private final List<Term> keys;
  private final Groups groups;
  private final boolean windowsFollow;
  private final Map<Object, Term> terms = new HashMap<>();

  /**
   * Without GROUP BY there is one group even of no rows. This is NULL in the row that stands in.
   */
  private final @Nullable Term present;

  private final @Nullable Rollup rollup;

  /** The order in which the rows of a total are taken. */
  private final List<Order> rollupOrder;

  /** Rises from row to row of the input. */
  private final OverCall position;

  private List<Order> firstRow = List.of();

  /** Whether a column is read that may differ within a group. */
  private boolean readsFirstRow;

  private final boolean hasDistinct;
  private final boolean concatenates;

  /** Whether MySQL sorts to group. Else it collects the groups in a table. */
  private final boolean sorts;

  Aggregation(
      List<Expr> groupBy,
      boolean withRollup,
      List<Expr> aggregates,
      boolean windowsFollow,
      Scope scope,
      Context context) {
    this.hasDistinct = aggregates.stream().anyMatch(Aggregation::isDistinct);
    this.concatenates = aggregates.stream().anyMatch(Aggregation::isConcatenation);
    this.sorts = hasDistinct || concatenates || withRollup;
    // The rows of a group would be joined in the order that finds SQLite's extreme.
    NotLocal.unless(
        !(concatenates
            && context.has(Semantics.DialectTrait.BARE_COLUMNS_FOLLOW_EXTREME)
            && aggregates.stream().anyMatch(Aggregation::isExtreme)));
    this.context = context;
    this.scope = scope;
    this.windowsFollow = windowsFollow;
    List<Term> written =
        groupBy.stream().map(key -> context.semantics().keys().sortKey(key, scope)).toList();
    this.rollup = withRollup ? new Rollup(groupBy, scope, context) : null;
    this.rollupOrder = withRollup ? written.stream().map(Order::ascending).toList() : List.of();
    this.keys = rollup == null ? written : rollup.keys(written);
    this.groups =
        new Groups(withRollup ? List.of() : WindowCompiler.columns(groupBy, scope), keys, context);
    this.position = new Groups(List.of(), List.of(), context).position();
    DataType type = context.semantics().windows().type(WindowRules.Result.COUNT);
    this.present = groupBy.isEmpty() ? new SubqueryColumn("present", type) : null;
  }

  /** The term for a key of a ROLLUP, which is NULL in its totals. */
  Optional<Term> rolledUp(Expr expr) {
    return rollup == null ? Optional.empty() : rollup.key(expr, groups);
  }

  /** A column outside any aggregate, which has its value from the first row of each group. */
  Term ofFirstRow(Term column) {
    NotLocal.unless(rollup == null);
    readsFirstRow |= !keys.contains(column);
    return column;
  }

  Term term(Expr aggregate) {
    Term term = terms.get(aggregate.sql());
    if (term == null) {
      term = compile(aggregate);
      terms.put(aggregate.sql(), term);
    }
    return term;
  }

  private Term compile(Expr aggregate) {
    Span span = aggregate.span();
    Semantics semantics = context.semantics();
    List<Expr> arguments = aggregate.operands();
    NotLocal.unless(span.tokens().after(span.from() + 1) == span.to());
    NotLocal.unless(arguments.stream().noneMatch(argument -> argument.contains(Form.AGGREGATE)));
    if (isConcatenation(aggregate)) {
      return GroupConcat.compile(
          aggregate,
          position,
          semantics,
          scope,
          groups.window(aggregate, List.of(), present, false));
    }
    NotLocal.unless(
        FunctionCatalog.groups(aggregate.name())
            && !span.mentions("ORDER")
            && arguments.size() <= 1);
    NotLocal.unless(semantics.windows().groupsAsWindow(aggregate, scope));
    boolean extreme = isExtreme(aggregate);
    boolean distinct = isDistinct(aggregate);
    if (extreme && context.has(Semantics.DialectTrait.BARE_COLUMNS_FOLLOW_EXTREME)) {
      firstRow =
          List.of(
              new Order(
                  semantics.keys().extremeKey(arguments.get(0), scope),
                  aggregate.name().equals("MAX"),
                  false));
    }
    List<Term> distinctKeys =
        distinct ? List.of(semantics.keys().sortKey(arguments.get(0), scope)) : List.of();
    NotLocal.unless(!distinct || !context.isConstant(arguments.get(0)));
    boolean stored = !keys.isEmpty() && (!sorts || windowsFollow);
    WindowBuilder window = groups.window(aggregate, distinctKeys, present, stored);
    if (aggregate.name().equals("AVG")
        && (!windowsFollow || context.has(Semantics.DialectTrait.STANDARD_STATEMENTS))) {
      return semantics.windows().groupAverage(arguments.get(0), scope, window);
    }
    Optional<Term> own =
        extreme
            ? semantics
                .windows()
                .groupExtreme(arguments.get(0), aggregate.name().equals("MAX"), scope, window)
            : Optional.empty();
    return own.orElseGet(
        () -> FunctionCatalog.compile(aggregate.asWindow(), semantics, scope, window));
  }

  private static boolean isExtreme(Expr aggregate) {
    return aggregate.name().equals("MIN") || aggregate.name().equals("MAX");
  }

  private static boolean isConcatenation(Expr aggregate) {
    return aggregate.name().equals("GROUP_CONCAT");
  }

  private static boolean isDistinct(Expr aggregate) {
    Span span = aggregate.span();
    return span.tokens().get(span.from() + 2).is("DISTINCT") && !isExtreme(aggregate);
  }

  /**
   * One row for each group. No aggregate may be compiled after this.
   *
   * @param later the keys that the groups are sorted by straight afterwards
   */
  RowSource apply(RowSource input, List<Order> later) {
    if (context.has(Semantics.DialectTrait.GROUPS_WITHOUT_SORTING)
        && !sorts
        && !later.stream().map(Order::key).toList().containsAll(keys)) {
      return groups.firstRowsAsTheyCome(input);
    }
    boolean seesOrder = readsFirstRow || concatenates || rollup != null;
    RowSource rows =
        seesOrder ? new RowSource.Numbered(input, position) : new RowSource.Unordered(input);
    List<Order> order = new ArrayList<>(rollup == null ? firstRow : rollupOrder);
    if (seesOrder && hasDistinct) {
      // The search for duplicates sorts the rows.
      order.add(Order.ascending(position));
    }
    rows = rollup == null ? rows : rollup.repeat(rows);
    return groups.firstRows(present == null ? rows : new RowSource.Padded(rows, present), order);
  }
}
