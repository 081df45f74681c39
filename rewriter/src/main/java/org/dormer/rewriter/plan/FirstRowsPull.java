package org.dormer.rewriter.plan;

import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.ValueOrder;
import org.dormer.evaluator.store.RowStore;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.SortedQuery;
import org.dormer.rewriter.expression.Order;
import org.jspecify.annotations.Nullable;

/** Has the backend pick the first rows in an order, which an index may give it at once. */
final class FirstRowsPull extends LeafStep {
  /** For more rows than this, Dormer's sort is faster than a backend's. */
  private static final long MAX_ROWS = 10_000;

  /** How far past the last wanted row its peers are looked for. */
  private static final long SPARE_ROWS = 100;

  /**
   * The rows that are wanted.
   *
   * @param count null for all
   * @param peerKeys rows that equal the last one in these keys are wanted too; none if it is empty
   */
  record Wish(List<Order> order, @Nullable ToLongFunction<Run> count, List<Order> peerKeys) {}

  private final Pull everything;
  private final SortedQuery query;
  private final Wish wish;

  /** Whether the last reading met ties, so that the next is likely to. */
  private boolean tied;

  FirstRowsPull(Pull everything, SortedQuery query, Wish wish) {
    super(everything.getCluster(), everything.terms());
    this.everything = everything;
    this.query = query;
    this.wish = wish;
  }

  /** All the rows of a pull, if the modern engine would take them from an index in this order. */
  static Optional<Step> inIndexOrder(Pull pull, List<Order> order) {
    return pull.first(new Wish(order, null, List.of()))
        .filter(step -> step instanceof FirstRowsPull sorted && sorted.query.all() != null);
  }

  @Override
  Rows read(Run run) {
    long count = wish.count() == null ? Long.MAX_VALUE : Math.max(0, wish.count().applyAsLong(run));
    Sql stable = query.firstStable();
    if (count > MAX_ROWS || (tied && stable == null)) {
      tied = false;
      return readAll(run);
    } else if (count == 0 || (wish.peerKeys().isEmpty() && query.keepsTies())) {
      return read(query.first(), count, run);
    }
    // One row more shows whether the last is tied.
    long asked = count + (wish.peerKeys().isEmpty() ? 1 : SPARE_ROWS);
    boolean trusted = query.keepsTies() || tied;
    RowStore rows =
        RowStore.drain(
            read(stable != null && tied ? stable : query.first(), asked, run), run.workspace());
    if (rows.size() == asked && arePeers(rows, count - 1, asked - 1)) {
      rows.close();
      return readAll(run);
    }
    tied = !query.keepsTies() && hasTies(rows, count);
    if (tied && !trusted) {
      rows.close();
      return read(run);
    }
    return Deferred.closing(rows.scan(), rows::close);
  }

  private Rows read(Sql withoutCount, long count, Run run) {
    return everything.read(Sql.words(withoutCount, count), count, run);
  }

  private Rows readAll(Run run) {
    Sql sorted = query.all();
    return sorted == null ? everything.read(run) : everything.read(sorted, Long.MAX_VALUE, run);
  }

  /** Whether one of the wanted rows has the same keys as the next. */
  private boolean hasTies(RowStore rows, long count) {
    for (long row = 1;
        row < rows.size() && (row <= count || arePeers(rows, count - 1, row));
        row++) {
      if (areEqual(rows, row - 1, row, wish.order())) {
        return true;
      }
    }
    return false;
  }

  private boolean arePeers(RowStore rows, long first, long second) {
    return !wish.peerKeys().isEmpty() && areEqual(rows, first, second, wish.peerKeys());
  }

  private boolean areEqual(RowStore rows, long first, long second, List<Order> keys) {
    RowStore.Cursor one = rows.cursor();
    RowStore.Cursor other = rows.cursor();
    one.seek(first);
    other.seek(second);
    return keys.stream()
        .map(order -> terms().indexOf(order.key()))
        .allMatch(
            key ->
                ValueOrder.compare(one.column(key), one.index(), other.column(key), other.index())
                    == 0);
  }

  @Override
  public String getRelTypeName() {
    return "Pull";
  }

  @Override
  String details() {
    return "sql: " + (wish.count() == null ? query.all() : query.first() + " <rows wanted>");
  }
}
