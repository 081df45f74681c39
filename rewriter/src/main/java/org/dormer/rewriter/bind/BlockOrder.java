package org.dormer.rewriter.bind;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Semantics.DialectTrait;
import org.dormer.rewriter.expression.BackendColumn;
import org.dormer.rewriter.expression.Order;
import org.dormer.rewriter.expression.OverCall;
import org.dormer.rewriter.function.FunctionCatalog;
import org.dormer.rewriter.relation.RowSource;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.FrameSpec;
import org.dormer.rewriter.syntax.From;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Ordering;
import org.dormer.rewriter.syntax.Query;
import org.dormer.rewriter.syntax.Select;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.Tokens;
import org.dormer.rewriter.syntax.WindowSpec;

/**
 * When the modern engine sorts the rows of a query block. SQL leaves that open, but it shows in the
 * order of the result, and in which of several equal rows a function takes first.
 */
final class BlockOrder {
  private static final Set<String> SET_OPERATORS = Grammar.words("UNION INTERSECT EXCEPT");
  private static final Set<String> BEFORE_SET =
      Grammar.words("UNION INTERSECT EXCEPT ALL DISTINCT IN ANY SOME EXISTS");

  private static final int MORE_THAN_AN_INDEX_HAS = 64;

  private final Select select;
  private final Environment environment;
  private final Context context;

  BlockOrder(Select select, Environment environment, Context context) {
    this.environment = environment;
    this.select = select;
    this.context = context;
  }

  /** The calls in the order in which their windows sort the rows. */
  List<OverCall> sequence(List<OverCall> calls) {
    List<List<OverCall>> windows;
    if (context.has(DialectTrait.FIRST_WINDOW_SORTS_LAST)) {
      windows =
          groups(
              calls,
              call -> List.of(call.over().partitionBy(), call.over().orderBy(), frame(call)));
      Collections.reverse(windows);
    } else {
      windows = groups(calls, this::definition);
      List<WindowSpec> named = List.copyOf(select.windows().values());
      windows.sort(
          Comparator.comparingInt(
              window -> {
                int place = named.indexOf(definition(window.get(0)));
                return place < 0 ? named.size() : place;
              }));
      gatherEqualSorts(windows);
    }
    return windows.stream().flatMap(List::stream).toList();
  }

  private static List<List<OverCall>> groups(List<OverCall> calls, Function<OverCall, ?> key) {
    Map<Object, List<OverCall>> groups = new LinkedHashMap<>();
    calls.forEach(
        call -> groups.computeIfAbsent(key.apply(call), absent -> new ArrayList<>()).add(call));
    return new ArrayList<>(groups.values());
  }

  /** SQLite puts a frame of its own choice on the functions that ignore theirs. */
  private String frame(OverCall call) {
    FrameSpec written = Objects.requireNonNullElse(definition(call).frame(), FrameSpec.DEFAULT);
    return FunctionCatalog.fixedFrame(call.call()).orElseGet(written::toString);
  }

  private WindowSpec definition(OverCall call) {
    WindowSpec window = call.call().over().window();
    return window.isReference()
        ? select.windows().getOrDefault(window.span().first().folded(), window)
        : window;
  }

  /** MySQL swaps a window's successor with the next window that has the same sort. */
  private static void gatherEqualSorts(List<List<OverCall>> windows) {
    List<List<Order>> sorts = new ArrayList<>();
    windows.forEach(window -> sorts.add(window.get(0).over().sort()));
    for (int next = 1; next < windows.size(); next++) {
      int distance = sorts.subList(next, sorts.size()).indexOf(sorts.get(next - 1));
      if (distance > 0 && !sorts.get(next - 1).isEmpty()) {
        Collections.swap(windows, next, next + distance);
        Collections.swap(sorts, next, next + distance);
      }
    }
  }

  /** Whether ORDER BY has no effect, since the rows go into a set and no LIMIT picks them. */
  boolean ignoresOrderBy() {
    Span span = select.span();
    Tokens tokens = span.tokens();
    int before = span.from() - 1;
    int after = span.to();
    while (tokens.get(before).is("(") && tokens.get(after).is(")")) {
      before--;
      after++;
    }
    return context.has(DialectTrait.OPTIMIZES_ORDER_BY)
        && select.tail().limit() == null
        && after > span.to()
        && (tokens.get(before).isAny(BEFORE_SET) || tokens.get(after).isAny(SET_OPERATORS));
  }

  /** The rows with their windows, in the order that they then have. */
  RowSource windows(RowSource input, List<OverCall> calls) {
    UnaryOperator<RowSource> compute = rows -> new RowSource.Windows(rows, calls, true);
    return haveKeys(calls) && inheritsOrderBy()
        ? Groups.keepingOrder(input, compute, context)
        : compute.apply(input);
  }

  private static boolean haveKeys(List<OverCall> calls) {
    return calls.stream().anyMatch(call -> !call.over().keys().isEmpty());
  }

  /**
   * A condition that holds for every row, and names every column of a subquery whose windows leave
   * the rows as they come. Asked for only some columns, the backend might take the rows from an
   * index, and so in another order.
   */
  Optional<Sql> steadyScan(List<BackendColumn> slots, List<OverCall> calls) {
    List<Sql> tests =
        slots.stream()
            .map(BackendColumn::expr)
            .filter(context::isColumn)
            .limit(MORE_THAN_AN_INDEX_HAS)
            .map(column -> Sql.words("OR", column.sql(), "IS NULL"))
            .toList();
    boolean exposed =
        environment.nested() && !calls.isEmpty() && !haveKeys(calls) && keepsEveryRow(select);
    return exposed && !context.has(DialectTrait.STANDARD_STATEMENTS) && tests.size() > 1
        ? Optional.of(Sql.words("1 = 1", Sql.join(" ", tests)))
        : Optional.empty();
  }

  /**
   * Whether the result has the order of the block's only table, whatever the windows do. MySQL
   * merges a plain derived table into the block, and its ORDER BY then comes last.
   */
  private boolean inheritsOrderBy() {
    return context.has(DialectTrait.OPTIMIZES_ORDER_BY)
        && select.tail().orderBy().isEmpty()
        && keepsEveryRow(select)
        && select.having().isEmpty()
        && select.tables().orElse(null) instanceof From.Leaf leaf
        && block(leaf)
            .filter(inner -> !inner.tail().orderBy().isEmpty() && isMergeable(inner))
            .isPresent();
  }

  private static boolean keepsEveryRow(Select block) {
    return !block.distinct() && block.groupBy().isEmpty() && !block.isOneGroup();
  }

  private static boolean isMergeable(Select block) {
    return keepsEveryRow(block)
        && block.having().isEmpty()
        && block.tail().limit() == null
        && !block.hasWindows()
        && block.span().stream().noneMatch(token -> token.is(":="));
  }

  /** Whether ORDER BY comes before the windows, and a function can tell. */
  boolean sortsBeforeWindows(List<Ordering> orderings, List<OverCall> calls) {
    List<Expr> keys = orderings.stream().map(Ordering::expr).toList();
    return context.has(DialectTrait.OPTIMIZES_ORDER_BY)
        && !keys.isEmpty()
        && !ignoresOrderBy()
        && !haveKeys(calls)
        && calls.stream().anyMatch(OverCall::seesTies)
        && keepsEveryRow(select)
        && keys.stream().noneMatch(this::waitsForResults)
        && select.tables().filter(from -> readOnlyFirstTable(keys, from)).isPresent();
  }

  private boolean waitsForResults(Expr key) {
    boolean isResult = !select.tail().span().contains(key.span());
    return key.hasWindow()
        || context.semantics().isVolatile(key.span())
        || (isResult && !key.span().subqueries().isEmpty());
  }

  /** MySQL's optimizer may start a join with any table. Dormer takes the first that is written. */
  private boolean readOnlyFirstTable(List<Expr> keys, From from) {
    List<From.Leaf> tables = from.leaves().filter(leaf -> !hasOneRow(leaf)).toList();
    return tables.size() <= 1
        || tables.stream()
            .filter(leaf -> !from.isNullExtended(leaf))
            .limit(1)
            .anyMatch(first -> hasColumns(first.span(), keys));
  }

  private boolean hasColumns(Span table, List<Expr> keys) {
    BackendTables alone =
        new BackendTables(
            select.hints().onlyLeading(), table.sql(), table, Sql.of(""), false, context);
    return keys.stream()
        .flatMap(Expr::parts)
        .filter(context::isColumn)
        .allMatch(name -> alone.find(name).isPresent());
  }

  private boolean hasOneRow(From.Leaf leaf) {
    return block(leaf).filter(inner -> inner.isOneGroup() || inner.tables().isEmpty()).isPresent();
  }

  /** The SELECT that a derived table or WITH query consists of. */
  private Optional<Select> block(From.Leaf leaf) {
    return environment
        .table(leaf)
        .map(table -> table.definition().body())
        .or(() -> Optional.of(leaf.source()).filter(source -> leaf.derived()))
        .flatMap(body -> BlockBinder.attempt(() -> Query.parse(body).bare()))
        .filter(Select.class::isInstance)
        .map(Select.class::cast);
  }
}
