package org.dormer.rewriter.execution;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import java.util.stream.IntStream;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.ValueOrder;
import org.dormer.evaluator.operator.Limit;
import org.dormer.evaluator.store.RowStore;
import org.dormer.evaluator.window.Omitted;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.SortingRules;
import org.dormer.rewriter.plan.Omission;
import org.dormer.rewriter.plan.RowDemand;
import org.dormer.rewriter.plan.Selection;

/**
 * Reads the first rows in an order, and no others. Even without an index, that spares the transfer.
 */
record FirstRowsSeek(Pull pull, Selection.First selection) implements Seek {
  /** How far past the last wanted row its peers are looked for. */
  private static final long SPARE_ROWS = 100;

  @Override
  public Optional<Rows> read() {
    return read(requireNonNull(pull.node().queries().first()), pull.node().hints().ties);
  }

  /** Starts with the query that keeps the order of ties if it expects some. */
  private Optional<Rows> read(SortingRules.FirstRows first, boolean expectsTies) {
    RowDemand demand = selection.demand();
    Omission omission = selection.omission();
    int counts = omission == null ? 0 : 1;
    long count = pull.execution().expressions().count(demand.count());
    Sql query = expectsTies ? first.stable() : first.fast();
    if (count > Pull.MAX_SELECTED_ROWS || query == null) {
      pull.node().hints().ties = false;
      return Optional.empty();
    } else if (count == 0 || (demand.peerKeys() == 0 && first.keepsTies() && omission == null)) {
      return Optional.of(pull.read(Sql.words(first.fast(), count), counts, count));
    }
    // One row more shows whether the last is tied.
    long asked = count + (demand.peerKeys() == 0 ? 1 : SPARE_ROWS);
    RowStore rows = pull.store(Sql.words(query, asked), counts, asked);
    int[] sharedKeys = sharedKeys(rows);
    int end = (int) count;
    while (end < sharedKeys.length
        && demand.peerKeys() > 0
        && sharedKeys[end] >= demand.peerKeys()) {
      end++;
    }
    if (end == asked) {
      rows.close();
      return Optional.empty();
    }
    boolean ties =
        !first.keepsTies()
            && IntStream.of(sharedKeys)
                .limit(end + 1L)
                .skip(1)
                .anyMatch(keys -> keys == demand.order().size());
    pull.node().hints().ties = ties;
    if (ties && !expectsTies) {
      rows.close();
      return read(first, true);
    } else if (omission != null && rows.size() > end) {
      pull.execution()
          .provide(omission, new Excerpt(new Omitted(0, 0, pull.count(rows, 0) - end), 0, end));
    }
    return Optional.of(new Limit(Pull.scan(rows), 0, end));
  }

  /** For each row, how many leading keys it has in common with the row before it. */
  private int[] sharedKeys(RowStore rows) {
    int[] shared = new int[(int) rows.size()];
    try (RowStore keys = RowStore.drain(pull.keysOf(rows), pull.execution().workspace())) {
      RowStore.Cursor earlier = keys.cursor();
      RowStore.Cursor later = keys.cursor();
      for (int row = 1; row < shared.length; row++) {
        earlier.seek(row - 1);
        later.seek(row);
        while (shared[row] < selection.order().size()
            && ValueOrder.compare(
                    earlier.column(shared[row]),
                    earlier.index(),
                    later.column(shared[row]),
                    later.index())
                == 0) {
          shared[row]++;
        }
      }
    }
    return shared;
  }
}
