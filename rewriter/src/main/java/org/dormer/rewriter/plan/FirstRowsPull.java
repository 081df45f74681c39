package org.dormer.rewriter.plan;

import java.util.List;
import java.util.function.ToLongFunction;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.ValueOrder;
import org.dormer.evaluator.store.RowStore;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.term.Order;

/** Has the backend pick the first rows in an order, which an index may give it at once. */
final class FirstRowsPull extends LeafStep {
  /** For more rows than this, Dormer's sort is faster than a backend's. */
  private static final long MAX_ROWS = 10_000;

  /** How far past the last wanted row its peers are looked for. */
  private static final long SPARE_ROWS = 100;

  /**
   * The rows that are wanted.
   *
   * @param peerKeys rows that equal the last one in these keys are wanted too; none if it is empty
   */
  record Wish(List<Order> order, ToLongFunction<Run> count, List<Order> peerKeys) {}

  private final Pull everything;
  private final Sql withoutCount;
  private final Wish wish;

  FirstRowsPull(Pull everything, Sql withoutCount, Wish wish) {
    super(everything.getCluster(), everything.terms());
    this.everything = everything;
    this.withoutCount = withoutCount;
    this.wish = wish;
  }

  @Override
  Rows read(Run run) {
    long count = Math.max(0, wish.count().applyAsLong(run));
    if (count > MAX_ROWS) {
      return everything.read(run);
    } else if (count == 0 || wish.peerKeys().isEmpty()) {
      return read(count, run);
    }
    RowStore rows = RowStore.drain(read(count + SPARE_ROWS, run), run.workspace());
    if (rows.size() == count + SPARE_ROWS && arePeers(rows, count - 1, rows.size() - 1)) {
      rows.close();
      return everything.read(run);
    }
    return Deferred.closing(rows.scan(), rows::close);
  }

  private Rows read(long count, Run run) {
    return everything.read(Sql.words(withoutCount, count), count, run);
  }

  private boolean arePeers(RowStore rows, long first, long second) {
    RowStore.Cursor one = rows.cursor();
    RowStore.Cursor other = rows.cursor();
    one.seek(first);
    other.seek(second);
    return wish.peerKeys().stream()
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
    return "sql: " + withoutCount + " <rows wanted>";
  }
}
