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
import java.util.stream.Stream;
import org.dormer.evaluator.scalar.Logic;
import org.dormer.rewriter.dialect.RelationRules.Equality;
import org.dormer.rewriter.dialect.Scalars;
import org.dormer.rewriter.expression.BackendSortKey;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.NotLocal;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.SubqueryColumn;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.relation.RowSource;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;
import org.dormer.rewriter.syntax.From;

/** Binds a FROM clause that Dormer joins. Each conjunct goes with the tables that it reads. */
final class JoinBinder {

  /** An equality, with its sides in the order of the join's. */
  private record Key(Expr left, Expr right, Equality equality) {}

  private final Source root;
  private final Context context;
  private final UnaryOperator<Expr> correlate;
  private final Map<Expr, Optional<SubqueryColumn>> columns = new HashMap<>();
  private final Set<Expr> whereConjuncts = new HashSet<>();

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
    RowSource rows = build(root, where.stream().filter(movable).toList(), scope);
    return filter(rows, where.stream().filter(movable.negate()).toList(), scope);
  }

  private RowSource build(Source source, List<Expr> conditions, Scope scope) {
    if (source instanceof Source.Tables tables) {
      conditions.forEach(tables.tables()::restrict);
      ConditionBinder binder = new ConditionBinder(scope, context);
      return tables
          .tables()
          .scan()
          .where(
              conditions.stream()
                  .filter(condition -> condition.span().subqueries().isEmpty())
                  .map(binder::applied)
                  .toList());
    }
    return source instanceof Source.Subquery subquery
        ? filter(subquery.boundary().scan(), conditions, scope)
        : join((Source.Joined) source, conditions, scope);
  }

  private RowSource join(Source.Joined join, List<Expr> inherited, Scope scope) {
    List<Expr> on = new ArrayList<>(conditionsOf(join));
    List<Expr> above = new ArrayList<>(inherited);
    if (!join.outer()) {
      on.addAll(above);
      above.clear();
    }
    // An outer join keeps every left row whatever ON says, and WHERE sees the NULLs that it adds.
    RowSource left = build(join.left(), take(join.outer() ? above : on, join.left()), scope);
    RowSource right = build(join.right(), take(on, join.right()), scope);
    List<Key> keys = new ArrayList<>();
    on.removeIf(condition -> key(condition, join, scope).map(keys::add).isPresent());
    // Without a key, the backend's indexes do better than pairing every row with every other.
    NotLocal.unless(
        !keys.isEmpty()
            || !(join.left() instanceof Source.Tables || join.right() instanceof Source.Tables));
    Term residual = null;
    for (Expr condition : on) {
      Term test = test(condition, scope);
      if (!test.needsUpload()) {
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
            left,
            right,
            join.outer(),
            keys.stream().map(key -> key.equality().left()).toList(),
            keys.stream().map(key -> key.equality().right()).toList(),
            residual,
            keys.stream().flatMap(key -> matches(key, scope)).toList());
    return filter(rows, above, scope);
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

  private Stream<RowSource.Match> matches(Key key, Scope scope) {
    return Stream.concat(
        key.equality().leftListed() ? match(key.left().bare(), key.right(), scope) : Stream.empty(),
        key.equality().rightListed()
            ? match(key.right().bare(), key.left(), scope)
            : Stream.empty());
  }

  private Stream<RowSource.Match> match(Expr column, Expr other, Scope scope) {
    if (!context.isColumn(column)) {
      return Stream.empty();
    }
    Term listed = context.semantics().relations().listed(other, column, scope);
    return Stream.of(
        new RowSource.Match(
            column(column).orElseThrow(),
            context.semantics().uploads().sent(listed, scope),
            context.isColumn(other.bare()) ? column(other.bare()).orElseThrow() : null));
  }

  private RowSource filter(RowSource input, List<Expr> conditions, Scope scope) {
    ConditionBinder binder = new ConditionBinder(scope, context);
    return input.where(
        conditions.stream()
            .map(condition -> binder.bind(condition, test(condition, scope)))
            .toList());
  }

  private Term test(Expr condition, Scope scope) {
    Scalars scalars = context.semantics().scalars();
    return whereConjuncts.contains(condition)
        ? scalars.where(condition, scope)
        : scalars.condition(condition, scope);
  }
}
