package org.dormer.evaluator.sort;

import java.util.ArrayList;
import java.util.List;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.spill.Workspace;
import org.jspecify.annotations.Nullable;

/**
 * Merges runs, ties going to the earlier run. Each round finds the page that ends first, takes from
 * every page the rows up to that end, and sorts them. That handful of rows fits the cache and spans
 * a narrow range of keys, so sorting it costs less than a comparison for each level of a heap.
 */
final class Merge implements SortedRows {
  private final List<Head> heads = new ArrayList<>();
  private final RowOrder order;
  private final Workspace workspace;
  private @Nullable Permutation round;

  /** The unread rows of a run begin at {@code position} in {@code page}. */
  private static final class Head {
    final SortedRun run;
    Batch page = new Batch(List.of(), 0);
    int position;

    Head(SortedRun run) {
      this.run = run;
    }

    /** Turns the page if it has been read, and returns whether any rows are left. */
    boolean refill() {
      if (position == page.size()) {
        Batch next = run.read();
        if (next == null) {
          return false;
        }
        page = next;
        position = 0;
      }
      return true;
    }
  }

  Merge(List<SortedRun> runs, RowOrder order, Workspace workspace) {
    this.order = order;
    this.workspace = workspace;
    runs.forEach(run -> heads.add(new Head(run)));
  }

  @Override
  public @Nullable SortedBatch next(int maxBytes) {
    SortedBatch batch = round == null ? null : round.next(maxBytes);
    if (batch != null) {
      return batch;
    }
    heads.removeIf(head -> !head.refill());
    if (heads.isEmpty()) {
      return null;
    }
    Permutation next = nextRound();
    if (round != null) {
      next.follow(round);
    }
    round = next;
    return next.next(maxBytes);
  }

  private Permutation nextRound() {
    int first = firstToEnd();
    Batch bound = heads.get(first).page;
    SortBuffer buffer = new SortBuffer();
    for (int index = 0; index < heads.size(); index++) {
      Head head = heads.get(index);
      int end = endOfShare(head, bound, index <= first);
      if (end > head.position) {
        buffer.add(head.page, head.position, end);
        head.position = end;
      }
    }
    return buffer.sort(order, workspace);
  }

  private int firstToEnd() {
    int first = 0;
    for (int index = 1; index < heads.size(); index++) {
      Batch page = heads.get(index).page;
      if (compareToLast(page, page.size() - 1, heads.get(first).page) < 0) {
        first = index;
      }
    }
    return first;
  }

  /** The first unread row of a page that comes after the last row of {@code bound}. */
  private int endOfShare(Head head, Batch bound, boolean takeTies) {
    int low = head.position;
    int high = head.page.size();
    // The first probe is the first row, as runs of input that was nearly sorted do not overlap.
    for (int probe = low; low < high; probe = (low + high) >>> 1) {
      int comparison = compareToLast(head.page, probe, bound);
      if (comparison < 0 || (comparison == 0 && takeTies)) {
        low = probe + 1;
      } else {
        high = probe;
      }
    }
    return low;
  }

  private int compareToLast(Batch batch, int row, Batch other) {
    return order.compare(batch, row, other, other.size() - 1);
  }
}
