package org.dormer.rewriter.bind;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Keys;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.dialect.Semantics.DialectTrait;
import org.dormer.rewriter.expression.BackendColumn;
import org.dormer.rewriter.expression.Condition;
import org.dormer.rewriter.expression.NotLocal;
import org.dormer.rewriter.expression.Order;
import org.dormer.rewriter.expression.Output;
import org.dormer.rewriter.expression.OverCall;
import org.dormer.rewriter.expression.SubqueryColumn;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.relation.QueryBlock;
import org.dormer.rewriter.relation.Relation;
import org.dormer.rewriter.relation.RowSource;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;
import org.dormer.rewriter.syntax.From;
import org.dormer.rewriter.syntax.Ordering;
import org.dormer.rewriter.syntax.Query;
import org.dormer.rewriter.syntax.Select;
import org.dormer.rewriter.syntax.StatementException;
import org.dormer.rewriter.syntax.WindowSpec;
import org.jspecify.annotations.Nullable;

/**
 * Binds one SELECT. The backend always describes it first, with placeholders for any relations, so
 * it resolves the names, checks rights and grouping, and gives the labels.
 */
final class BlockBinder {
  private final Select select;
  private final Map<From.Leaf, Relation> relations;
  private final Context context;
  private final Semantics semantics;
  private final boolean nested;
  private final OuterReferences references;
  private final BlockOrder blockOrder;
  private final Results results;
  private final SelectListSplitter splitter;
  private final List<Expr> qualifications;
  private final List<Ordering> orderings;

  /** The terms of a HAVING that the backend is not sent. */
  private final List<Expr> bareHaving;

  private final FunctionalDependencies dependencies;
  private final Described described;
  private final QueryBlock block;
  private final List<BackendColumn> slots;

  /**
   * A block that the backend has accepted.
   *
   * @param rejection why the backend cannot run the block too, if it cannot
   */
  private record Described(
      QueryBlock block, List<BackendColumn> slots, @Nullable BackendException rejection) {}

  /** Whether it is known for every subquery which of the block's columns it reads. */
  private boolean correlationsKnown = true;

  BlockBinder(
      Select select, Map<From.Leaf, Relation> relations, Environment environment, Context context) {
    this.select = select;
    this.relations = relations;
    this.context = context;
    this.semantics = context.semantics();
    this.nested = environment.nested();
    this.blockOrder = new BlockOrder(select, environment, context);
    this.references = new OuterReferences(environment, context);
    boolean hasRelations = select.from().tokens().substitutions().anyWithin(select.from());
    UnaryOperator<Expr> correlated =
        expr -> hasRelations || expr.hasWindow() ? correlate(expr) : expr;
    Backend backend = restsOnRelationsAlone() ? context.backend().implied() : context.backend();
    this.results = new Results(select, correlated, semantics, backend);
    this.splitter = new SelectListSplitter(select, results, context);
    this.qualifications =
        select.qualifications().stream().map(correlated).map(results::withAliases).toList();
    qualifications.forEach(splitter::add);
    this.orderings =
        select.tail().orderBy().stream()
            .map(ordering -> ordering.with(results.ordering(correlated.apply(ordering.expr()))))
            .toList();
    orderings.forEach(ordering -> splitter.add(ordering.expr()));
    this.bareHaving =
        select.hasBareHaving()
            ? Expr.conjuncts(select.having()).stream()
                .map(correlated)
                .map(results::withAliases)
                .toList()
            : List.of();
    bareHaving.forEach(splitter::add);
    this.dependencies = new FunctionalDependencies(select, relations, results, context);
    this.described = describe(new BlockText(select, results, splitter, context), backend);
    this.block = described.block();
    this.slots = described.slots();
  }

  private Described describe(BlockText text, Backend backend) {
    try {
      QueryBlock written = new QueryBlock(select.hints(), text.clauses(List.of()), semantics);
      return new Described(written, written.add(text.slots(), backend), null);
    } catch (BackendException rejection) {
      if (!dependencies.mayExplain(rejection)) {
        throw rejection;
      }
      List<Sql> dependents = dependencies.dependents(splitter.slots());
      QueryBlock extended = new QueryBlock(select.hints(), text.clauses(dependents), semantics);
      List<BackendColumn> terms = extended.add(text.slots(), backend);
      if (select.groupBy().isEmpty()) {
        // With a GROUP BY, no rows would give no group.
        return new Described(extended, terms, rejection);
      } else if (!select.hasWindows()) {
        // The block may yet be left to the backend as text.
        QueryBinder.substitute(select.groupBy(), text.groupBy(dependents));
      }
      return new Described(extended, terms, null);
    }
  }

  /** Whether the block's names and types follow from those of the relations that it reads. */
  private boolean restsOnRelationsAlone() {
    return relations.size() == 1
        && select.tables().orElseThrow() instanceof From.Leaf
        && Stream.of(select.span().before(select.from()), select.span().after(select.from()))
            .allMatch(context::isSelfContained);
  }

  /**
   * Empty if only the backend can compute something, or if it finds fault with a part on its own.
   */
  static <T> Optional<T> attempt(Supplier<T> local) {
    try {
      return NotLocal.attempt(local);
    } catch (BackendException | StatementException failure) {
      // The text is tried as a whole instead, and a real fault shows there.
      return Optional.empty();
    }
  }

  private Expr correlate(Expr expr) {
    Optional<Expr> correlated =
        attempt(
            () ->
                expr.withOuterReferences(
                    subquery ->
                        select
                            .tables()
                            .map(
                                from ->
                                    references.find(subquery, from).stream()
                                        .map(OuterReferences.Reference::expr)
                                        .toList())
                            .orElse(List.of())));
    correlationsKnown &= correlated.isPresent();
    return correlated.orElse(expr);
  }

  /** The backend runs FROM, WHERE, GROUP BY and HAVING. */
  Relation pulled() {
    if (described.rejection() != null) {
      throw described.rejection();
    }
    Compiler compiler =
        above(
            (expr, upper) -> {
              OptionalInt slot = splitter.slot(expr);
              if (slot.isEmpty()) {
                return Optional.empty();
              }
              BackendColumn whole = slots.get(slot.getAsInt());
              return Optional.of(splitter.isSplit(expr) ? upper.fromParts(expr, whole) : whole);
            });
    List<Condition> tests = conditions(compiler, true).bindAll(bareHaving);
    Relation relation = finish(compiler, order -> new RowSource.Read(block).where(tests), true);
    blockOrder.steadyScan(slots, compiler.windows()).ifPresent(block::restrict);
    return relation;
  }

  /**
   * Dormer runs those clauses, if it can, over relations and over what the backend reads beside
   * them.
   */
  Optional<Relation> local() {
    return relations.isEmpty()
        ? Optional.empty()
        : attempt(() -> bindLocally(select.tables().orElseThrow()));
  }

  private Relation bindLocally(From from) {
    NotLocal.unless(
        select
            .expressions()
            .flatMap(Expr::parts)
            .filter(part -> part.form() == Form.WINDOW)
            .allMatch(
                call ->
                    call.span().subqueries().isEmpty()
                        && splitter.window(call).inputs().stream()
                            .allMatch(key -> key.span().subqueries().isEmpty())));
    NotLocal.unless(
        (!select.hasRollup() || Rollup.isPlain(select))
            && select.span().stream().noneMatch(token -> token.is(":=")));
    NotLocal.unless(
        context.correlated().stream()
            .noneMatch(
                subquery ->
                    select.span().contains(subquery)
                        && from.leaves().noneMatch(leaf -> leaf.span().contains(subquery))));
    JoinBinder joins =
        new JoinBinder(
            Source.of(from, relations, select.hints().onlyLeading(), false, context),
            this::correlate,
            context);
    Compiler rows =
        new Compiler(
            context,
            Compiler.namesOnly(
                name -> name.form() == Form.NAME ? joins.column(name) : Optional.empty()));
    RowSource joined =
        joins.bind(
            Expr.conjuncts(select.where()).stream()
                .map(this::correlate)
                .map(results::withAliases)
                .toList(),
            rows);

    List<Expr> groupBy =
        select.groups().stream().map(this::correlate).map(results::grouping).toList();
    List<Expr> having =
        Expr.conjuncts(select.having()).stream()
            .map(this::correlate)
            .map(condition -> results.having(condition, groupBy))
            .toList();
    List<Expr> aggregates =
        Stream.concat(splitter.slots().stream(), having.stream())
            .flatMap(Expr::parts)
            .filter(part -> part.form() == Form.AGGREGATE)
            .toList();
    boolean grouped = !groupBy.isEmpty() || !aggregates.isEmpty();
    Aggregation aggregation =
        new Aggregation(
            groupBy,
            select.hasRollup(),
            aggregates,
            select.hasWindows() && !select.isOneGroup(),
            rows,
            context);
    Compiler.Leaves ofGroups =
        Compiler.namesOnly(
            leaf ->
                leaf.form() == Form.NAME
                    ? joins.column(leaf).map(aggregation::ofFirstRow)
                    : Optional.of(aggregation.term(leaf)));
    Compiler groups =
        !grouped
            ? rows
            : new Compiler(
                context,
                (expr, self) -> aggregation.rolledUp(expr).or(() -> ofGroups.find(expr, self)));
    List<Condition> tests = new ConditionBinder(groups, context).bindAll(having);
    Compiler compiler =
        !select.hasWindows()
            ? groups
            : above(
                (expr, upper) ->
                    splitter.slot(expr).isPresent() || context.isColumn(expr)
                        ? Optional.of(groups.term(expr))
                        : Optional.empty());
    Relation relation =
        finish(
            compiler,
            order -> (grouped ? aggregation.apply(joined, order) : joined).where(tests),
            false);
    NotLocal.unless(correlationsKnown);

    return relation;
  }

  /** A condition that the backend computes whole has no slots of its own for its columns. */
  private ConditionBinder conditions(Compiler compiler, boolean pulled) {
    return new ConditionBinder(
        column ->
            column.bare().form() == Form.WINDOW || (!pulled && column.form() == Form.NAME)
                ? Optional.of(compiler.term(column))
                : splitter.stored(column.bare()).map(compiler::term),
        compiler,
        context);
  }

  /** A compiler for the block's windows and the expressions around them. */
  private Compiler above(Compiler.Leaves stored) {
    boolean manyRows = !select.isOneGroup();
    return new Compiler(
        context,
        new Compiler.Leaves() {
          @Override
          public Optional<Term> find(Expr expr, Compiler compiler) {
            return stored.find(expr, compiler);
          }

          @Override
          public WindowSpec window(Expr call) {
            return splitter.window(call);
          }

          @Override
          public boolean areStored() {
            return manyRows;
          }

          @Override
          public boolean hasTables() {
            return !select.from().isEmpty();
          }
        });
  }

  /**
   * Compiles the results and what follows the windows.
   *
   * @param input is asked last of all, and told of a sort that comes before anything sees its order
   */
  private Relation finish(
      Compiler compiler, Function<List<Order>, RowSource> input, boolean pulled) {
    boolean merged =
        !pulled
            && !select.hasWindows()
            && !select.distinct()
            && select.groupBy().isEmpty()
            && select.having().isEmpty()
            && select.tail().limit() == null
            && select
                .expressions()
                .flatMap(Expr::parts)
                .noneMatch(part -> part.form() == Form.AGGREGATE || part.form() == Form.OPAQUE);
    List<Output> outputs =
        results.all().stream()
            .map(
                result -> new Output(compiler.term(result.expr()), result.expr(), compiler, merged))
            .toList();
    List<Column> own =
        IntStream.range(0, outputs.size())
            .mapToObj(i -> column(results.all().get(i), outputs.get(i).term(), pulled))
            .toList();
    List<Column> columns = derivedColumns().trace(own, i -> shown(results.all().get(i).expr()));
    Keys keys = semantics.keys();
    List<Term> distinct =
        select.distinct()
            ? outputs.stream().map(output -> keys.sortKey(output.expr(), compiler)).toList()
            : List.of();

    List<Order> order =
        blockOrder.ignoresOrderBy()
            ? List.of()
            : orderings.stream()
                .map(ordering -> Order.of(ordering, keys.sortKey(ordering.expr(), compiler)))
                .toList();
    List<Condition> tests = conditions(compiler, pulled).bindAll(qualifications);
    List<OverCall> calls = blockOrder.sequence(compiler.windows());
    boolean sortsFirst = blockOrder.sortsBeforeWindows(orderings, calls);
    RowSource unsorted =
        input.apply(calls.stream().anyMatch(OverCall::seesTies) ? List.of() : order);
    RowSource windows =
        blockOrder.windows(sortsFirst ? new RowSource.Sort(unsorted, order) : unsorted, calls);
    RowSource rows = windows.where(tests);
    return new Relation(
            finish(
                select.distinct() ? new RowSource.Distinct(rows, distinct) : rows,
                sortsFirst ? List.of() : order,
                select.tail()),
            columns,
            outputs)
        .withOutline(dependencies::outline);
  }

  static RowSource finish(RowSource input, List<Order> order, Query.Tail tail) {
    RowSource sorted = order.isEmpty() ? input : new RowSource.Sort(input, order);
    return tail.limit() == null ? sorted : new RowSource.Limit(sorted, tail.limit(), tail.offset());
  }

  DerivedColumns derivedColumns() {
    return new DerivedColumns(select, results.all(), relations);
  }

  /** How the backend describes an expression without a window. */
  private Column shown(Expr expr) {
    return slots.get(splitter.slot(expr).orElseThrow()).column();
  }

  /** What the user sees of a result. */
  private Column column(Select.Result result, Term term, boolean pulled) {
    Expr expr = result.expr();
    if (expr.hasWindow()) {
      return new Column(
          Objects.requireNonNullElseGet(result.alias(), () -> semantics.label(expr)),
          term.type(),
          null);
    }
    Column shown = shown(expr);
    boolean rewritten =
        result.alias() == null && expr.span().tokens().substitutions().anyWithin(expr.span());
    Column.Origin origin =
        pulled && shown.type().encoding() == term.type().encoding()
            ? shown.origin()
            : term.tableColumn().map(column -> column.column().origin()).orElse(null);
    Expr name =
        expr.form() == Form.COLLATE && context.has(DialectTrait.SUBQUERY_NAMES_SKIP_COLLATE)
            ? expr.operand(0)
            : expr;
    if (result.alias() == null
        && context.has(DialectTrait.UNSAFE_MERGING)
        && term instanceof SubqueryColumn passed
        && passed.mergedOrigin().isPresent()
        && passed.toString().equalsIgnoreCase(shown.label())) {
      // A column of a merged subquery is labelled in the letter case that it has there.
      return new Column(passed.toString(), term.type(), origin);
    } else if (nested && result.alias() == null && context.isColumn(name)) {
      // At the top, SQLite labels a column by its declared name, and a rowid by its alias.
      return new Column(name.span().lastName(), term.type(), origin);
    }
    return new Column(rewritten ? semantics.label(expr) : shown.label(), term.type(), origin);
  }
}
