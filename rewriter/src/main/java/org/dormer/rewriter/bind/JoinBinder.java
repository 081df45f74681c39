package org.dormer.rewriter.bind;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.dormer.evaluator.scalar.Logic;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.RelationRules.Equality;
import org.dormer.rewriter.dialect.Scalars;
import org.dormer.rewriter.expression.BackendColumn;
import org.dormer.rewriter.expression.BackendSortKey;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.NotLocal;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.SubqueryColumn;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.relation.KeyList;
import org.dormer.rewriter.relation.Pushdown;
import org.dormer.rewriter.relation.RowSource;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;
import org.dormer.rewriter.syntax.From;

/** Joins the tables of a block locally, and tests each condition as early as it can be. */
final class JoinBinder {
  /** Rows, and whether a condition has narrowed them. */
  private record Side(Source source, RowSource rows, boolean narrowed) {}

  /** An equality, with its sides in the order of the join's. */
  private record Key(Expr left, Expr right, Equality equality) {}

  private final Source root;
  private final Context context;
  private final UnaryOperator<Expr> correlate;
  private final Map<Expr, Optional<SubqueryColumn>> columns = new HashMap<>();
  private final Set<Expr> whereConjuncts = new HashSet<>();

  /** Changes to the subqueries, which are made only once the whole block has proved local. */
  private final List<Runnable> pushdowns = new ArrayList<>();

  /**
   * Makes a binder.
   *
   * @param correlate finds the columns that the subqueries of a condition read
   */
  JoinBinder(Source root, UnaryOperator<Expr> correlate, Context context) {
    this.root = root;
    this.correlate = correlate;
    this.context = context;
  }

  Optional<SubqueryColumn> column(Expr name) {
    return columns.computeIfAbsent(name, root::find);
  }

  RowSource bind(List<Expr> where, Scope scope) {
    whereConjuncts.addAll(where);
    Predicate<Expr> movable =
        condition ->
            !reads(condition).isEmpty() && !context.semantics().isVolatile(condition.span());
    RowSource rows = build(root, where.stream().filter(movable).toList(), scope).rows();
    return filter(rows, where.stream().filter(movable.negate()).toList(), scope);
  }

  void commit() {
    pushdowns.forEach(Runnable::run);
  }

  private Side build(Source source, List<Expr> conditions, Scope scope) {
    if (source instanceof Source.Tables tables) {
      conditions.forEach(tables.tables()::restrict);
      return new Side(source, tables.tables().scan(), !conditions.isEmpty());
    } else if (source instanceof Source.Subquery subquery) {
      RowSource scan = subquery.boundary().scan();
      List<Expr> left =
          conditions.stream().filter(condition -> !push(condition, scan, scope)).toList();
      for (Expr condition : left) {
        RankLimits.find(condition, context::isColumn, scan, scope).ifPresent(pushdowns::add);
      }
      return new Side(source, filter(scan, left, scope), left.size() < conditions.size());
    }
    return join((Source.Joined) source, conditions, scope);
  }

  private Side join(Source.Joined join, List<Expr> inherited, Scope scope) {
    List<Expr> on = new ArrayList<>(conditionsOf(join));
    List<Expr> above = new ArrayList<>(inherited);
    if (!join.outer()) {
      on.addAll(above);
      above.clear();
    }
    // An outer join keeps every left row whatever ON says, and WHERE sees the NULLs that it adds.
    Side left = build(join.left(), take(join.outer() ? above : on, join.left()), scope);
    Side right = build(join.right(), take(on, join.right()), scope);
    List<Key> keys = new ArrayList<>();
    on.removeIf(condition -> key(condition, join, scope).map(keys::add).isPresent());
    // Without a key, the backend's indexes do better than pairing every row with every other.
    NotLocal.unless(
        !keys.isEmpty()
            || !(join.left() instanceof Source.Tables || join.right() instanceof Source.Tables));
    Term residual = null;
    for (Expr condition : on) {
      Term test = test(condition, scope);
      if (Filters.isLocal(test)) {
        residual =
            residual == null
                ? test
                : LocalCall.of(residual + " AND " + test, residual, test, test.type(), Logic::and);
      } else {
        NotLocal.unless(!join.outer());
        above.add(condition);
      }
    }
    RowSource rows =
        new RowSource.Join(
            left.rows(),
            right.rows(),
            join.outer(),
            keys.stream().map(key -> key.equality().left()).toList(),
            keys.stream().map(key -> key.equality().right()).toList(),
            residual,
            lookup(left, right, keys, join.outer(), scope).orElse(null));
    return new Side(
        join, filter(rows, above, scope), left.narrowed() || (right.narrowed() && !join.outer()));
  }

  /** The terms of ON or USING, whose names see only the two sides. */
  private List<Expr> conditionsOf(Source.Joined join) {
    List<Expr> conditions = new ArrayList<>();
    for (Expr written : Expr.conjuncts(join.join().on())) {
      Expr condition = correlate.apply(written);
      NotLocal.unless(!context.semantics().isVolatile(condition.span()));
      condition
          .parts()
          .filter(context::isColumn)
          .forEach(name -> columns.put(name, join.find(name)));
      conditions.add(condition);
    }
    for (String column : join.join().using()) {
      // The comments keep apart the texts, and so the terms, of joins on one name.
      String name = context.quote(column);
      Expr equal =
          Expr.parse(
              name + " = /* " + join.join().span().to() + " */ " + name,
              context.semantics().grammar());
      boolean swapped = join.join().kind() == From.Kind.RIGHT;
      columns.put(equal.operand(0), (swapped ? join.right() : join.left()).find(equal.operand(0)));
      columns.put(equal.operand(1), (swapped ? join.left() : join.right()).find(equal.operand(1)));
      conditions.add(equal);
    }
    return conditions;
  }

  /** Removes, and gives, the conditions that read nothing but one side. */
  private List<Expr> take(List<Expr> conditions, Source side) {
    List<Expr> taken =
        conditions.stream()
            .filter(condition -> reads(condition).stream().allMatch(side::owns))
            .toList();
    conditions.removeAll(taken);
    return taken;
  }

  private Set<SubqueryColumn> reads(Expr expr) {
    return expr.parts()
        .filter(context::isColumn)
        .map(name -> column(name).orElseThrow(NotLocal::new))
        .collect(Collectors.toSet());
  }

  private Optional<Key> key(Expr condition, Source.Joined join, Scope scope) {
    if (condition.form() != Form.OPERATOR
        || !condition.name().equals("=")
        || condition.contains(Form.ROW)
        || condition.contains(Form.TABLE)) {
      return Optional.empty();
    }
    Expr first = condition.operand(0);
    Expr second = condition.operand(1);
    boolean straight = readsOnly(first, join.left()) && readsOnly(second, join.right());
    if (!straight && !(readsOnly(first, join.right()) && readsOnly(second, join.left()))) {
      return Optional.empty();
    }
    return context
        .semantics()
        .relations()
        .equality(first, second, scope)
        .map(JoinBinder::acrossSides)
        .map(
            equality ->
                straight
                    ? new Key(first, second, equality)
                    : new Key(second, first, equality.swapped()));
  }

  /** The ranks of one side say nothing about those of the other. */
  private static Equality acrossSides(Equality equality) {
    NotLocal.unless(
        !(equality.left() instanceof BackendSortKey || equality.right() instanceof BackendSortKey));
    return equality;
  }

  private boolean readsOnly(Expr expr, Source side) {
    Set<SubqueryColumn> read = reads(expr);
    return !read.isEmpty() && read.stream().allMatch(side::owns);
  }

  /**
   * Chooses the side to read first. A table is usually smaller than the input of a window that is
   * partitioned by its key, unless only the window's side has been narrowed.
   */
  private Optional<RowSource.Lookup> lookup(
      Side left, Side right, List<Key> keys, boolean outer, Scope scope) {
    boolean leftFirst =
        left.narrowed() != right.narrowed()
            ? left.narrowed()
            : !(right.source() instanceof Source.Tables);
    for (boolean first : outer ? List.of(true) : List.of(leftFirst, !leftFirst)) {
      for (Key key : keys) {
        Expr narrowed = (first ? key.right() : key.left()).bare();
        Optional<BackendColumn> target =
            context.isColumn(narrowed)
                    && (first ? key.equality().rightListed() : key.equality().leftListed())
                ? Pushdown.target((first ? right : left).rows(), scope.term(narrowed))
                : Optional.empty();
        if (target.isPresent()) {
          Term listed =
              context
                  .semantics()
                  .relations()
                  .listed(first ? key.left() : key.right(), narrowed, scope);
          Term values = context.semantics().uploads().sent(listed, scope);
          KeyList list =
              new KeyList(
                  new RowSource.CorrelatedRows(List.of(values)), context.writer(List.of(values)));
          pushdowns.add(
              () ->
                  target
                      .get()
                      .owner()
                      .restrict(target.get(), column -> Sql.words(column, Sql.of(list))));
          return Optional.of(new RowSource.Lookup(first, values, list.values()));
        }
      }
    }
    return Optional.empty();
  }

  /** Hands a condition on a partition key to the backend, if that changes no result. */
  private boolean push(Expr condition, RowSource scan, Scope scope) {
    Set<SubqueryColumn> read = reads(condition);
    boolean correlated =
        condition
            .parts()
            .anyMatch(
                part ->
                    (part.form() == Form.OPAQUE || part.form() == Form.TABLE)
                        && !part.operands().isEmpty());
    if (read.size() != 1 || correlated || !context.isDeterministic(condition)) {
      return false;
    }
    SubqueryColumn column = read.iterator().next();
    Optional<BackendColumn> target =
        Pushdown.target(scan, column)
            .filter(
                found ->
                    context.semantics().relations().respectsEquality(condition, column, scope));
    target.ifPresent(
        found ->
            pushdowns.add(
                () ->
                    found
                        .owner()
                        .restrict(
                            found,
                            reference ->
                                condition.sql(part -> context.isColumn(part) ? reference : null))));
    return target.isPresent();
  }

  private RowSource filter(RowSource input, List<Expr> conditions, Scope scope) {
    return Filters.of(input, conditions.stream().map(condition -> test(condition, scope)).toList());
  }

  private Term test(Expr condition, Scope scope) {
    Scalars scalars = context.semantics().scalars();
    return whereConjuncts.contains(condition)
        ? scalars.where(condition, scope)
        : scalars.condition(condition, scope);
  }
}
