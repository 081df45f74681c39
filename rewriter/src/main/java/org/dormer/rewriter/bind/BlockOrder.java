package org.dormer.rewriter.bind;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Semantics.Habit;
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
import org.dormer.rewriter.term.Order;
import org.dormer.rewriter.term.Windowed;

/**
 * When the modern engine sorts the rows of a query block. SQL leaves that open, but it shows in the
 * order of the result, and in which of several equal rows a function takes first.
 */
final class BlockOrder {
  private static final Set<String> SET_OPERATORS = Grammar.words("UNION INTERSECT EXCEPT");
  private static final Set<String> BEFORE_SET =
      Grammar.words("UNION INTERSECT EXCEPT ALL DISTINCT IN ANY SOME EXISTS");

  private final Select select;
  private final Context context;

  BlockOrder(Select select, Context context) {
    this.select = select;
    this.context = context;
  }

  /** The calls in the order in which their windows sort the rows. */
  List<Windowed> sequence(List<Windowed> calls) {
    List<List<Windowed>> windows;
    if (context.has(Habit.FIRST_WINDOW_SORTS_LAST)) {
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

  private static List<List<Windowed>> groups(List<Windowed> calls, Function<Windowed, ?> key) {
    Map<Object, List<Windowed>> groups = new LinkedHashMap<>();
    calls.forEach(
        call -> groups.computeIfAbsent(key.apply(call), absent -> new ArrayList<>()).add(call));
    return new ArrayList<>(groups.values());
  }

  /** SQLite puts a frame of its own choice on most functions that ignore theirs. */
  private String frame(Windowed call) {
    FrameSpec frame = definition(call).frame();
    return switch (call.name()) {
      case "ROW_NUMBER", "LAG" -> "ROW_NUMBER";
      case "RANK", "DENSE_RANK" -> FrameSpec.DEFAULT.toString();
      case "NTILE", "LEAD", "PERCENT_RANK", "CUME_DIST" -> call.name();
      default -> Objects.requireNonNullElse(frame, FrameSpec.DEFAULT).toString();
    };
  }

  private WindowSpec definition(Windowed call) {
    WindowSpec window = call.call().over().window();
    return window.isReference()
        ? select.windows().getOrDefault(window.span().first().folded(), window)
        : window;
  }

  /** MySQL swaps a window's successor with the next window that has the same sort. */
  private static void gatherEqualSorts(List<List<Windowed>> windows) {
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
    return context.has(Habit.OPTIMIZES_ORDER_BY)
        && select.tail().limit() == null
        && after > span.to()
        && (tokens.get(before).isAny(BEFORE_SET) || tokens.get(after).isAny(SET_OPERATORS));
  }

  /** Whether ORDER BY comes before the windows, and a function can tell. */
  boolean sortsBeforeWindows(List<Ordering> orderings, List<Windowed> calls) {
    List<Expr> keys = orderings.stream().map(Ordering::expr).toList();
    return context.has(Habit.OPTIMIZES_ORDER_BY)
        && !keys.isEmpty()
        && !ignoresOrderBy()
        && calls.stream().allMatch(call -> call.over().keys().isEmpty())
        && calls.stream().anyMatch(Windowed::seesTies)
        && !select.distinct()
        && select.groupBy().isEmpty()
        && !select.isOneGroup()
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

  private static boolean hasOneRow(From.Leaf leaf) {
    return leaf.derived()
        && BlockBinder.attempt(() -> Query.parse(leaf.source()))
            .filter(
                query ->
                    query instanceof Select inner
                        && (inner.isOneGroup() || inner.tables().isEmpty()))
            .isPresent();
  }
}
