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

  private List<Order> firstRow = List.of();

  /** Whether a column is read that may differ within a group. */
  private boolean readsFirstRow;

  /** MySQL sorts to group only if an aggregate is DISTINCT. Else it collects groups in a table. */
  private final boolean hasDistinct;

  Aggregation(
      List<Expr> groupBy,
      List<Expr> aggregates,
      boolean windowsFollow,
      Scope scope,
      Context context) {
    this.hasDistinct = aggregates.stream().anyMatch(Aggregation::isDistinct);
    this.context = context;
    this.scope = scope;
    this.windowsFollow = windowsFollow;
    this.keys =
        groupBy.stream().map(key -> context.semantics().keys().sortKey(key, scope)).toList();
    this.groups = new Groups(WindowCompiler.columns(groupBy, scope), keys, context);
    DataType type = context.semantics().windows().type(WindowRules.Result.COUNT);
    this.present = groupBy.isEmpty() ? new SubqueryColumn("present", type) : null;
  }

  /** A column outside any aggregate, which has its value from the first row of each group. */
  Term ofFirstRow(Term column) {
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
    boolean plain = span.tokens().after(span.from() + 1) == span.to() && !span.mentions("ORDER");
    NotLocal.unless(FunctionCatalog.groups(aggregate.name()) && plain && arguments.size() <= 1);
    NotLocal.unless(arguments.stream().noneMatch(argument -> argument.contains(Form.AGGREGATE)));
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
    boolean stored = !keys.isEmpty() && (!hasDistinct || windowsFollow);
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
        && !hasDistinct
        && !later.stream().map(Order::key).toList().containsAll(keys)) {
      return groups.firstRowsAsTheyCome(input);
    }
    RowSource rows = readsFirstRow ? input : new RowSource.Unordered(input);
    List<Order> order = new ArrayList<>(firstRow);
    if (readsFirstRow && hasDistinct) {
      // The search for duplicates sorts the rows.
      OverCall position = new Groups(List.of(), List.of(), context).position();
      rows = new RowSource.Numbered(rows, position);
      order.add(Order.ascending(position));
    }
    return groups.firstRows(present == null ? rows : new RowSource.Padded(rows, present), order);
  }
}
