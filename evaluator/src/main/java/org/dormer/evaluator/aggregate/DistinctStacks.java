package org.dormer.evaluator.aggregate;

import java.util.function.Supplier;

/**
 * Aggregates one row for each key in a range, at a constant cost while the range moves forward. A
 * range that has moved back is read afresh. Rows with equal keys must be able to stand in for each
 * other.
 *
 * <p>As in {@link TwoStacks}, the range is split in two. A key that occurs in the front is counted
 * there, at its last row, so the suffixes of the front never change. Any other key is counted in
 * the back. A key may thus join the back when it leaves the front, but never leaves the back.
 */
public final class DistinctStacks<A extends Accumulator<A>> {
  /** Chains the rows that have equal keys. */
  public interface Links {
    /** The nearest earlier row with the same key, or -1. */
    long previous(long row);

    /** The nearest later row with the same key, or {@link Long#MAX_VALUE}. */
    long next(long row);
  }

  private final Links links;
  private final Suffixes<LastOfEachKey> front;
  private final A back;
  private final A whole;

  /** The front is the rows {@code [frontStart, split)}, and the back {@code [split, backEnd)}. */
  private long frontStart;

  private long split;
  private long backEnd;

  public DistinctStacks(Supplier<A> factory, Links links) {
    this.links = links;
    front = new Suffixes<>(() -> new LastOfEachKey(factory.get()));
    back = factory.get();
    whole = factory.get();
  }

  /** Forgets all rows. The next range starts at {@code start}. */
  public void restart(long start) {
    frontStart = start;
    split = start;
    backEnd = start;
    back.clear();
  }

  /** The aggregate of the rows {@code [start, end)}, to be read before the next call. */
  public A aggregate(long start, long end) {
    if (start < frontStart || end < backEnd || start > backEnd) {
      restart(start);
    } else if (start > split) {
      boolean afresh = start == backEnd || end - start <= back.rescanLimit();
      restart(start);
      if (!afresh) {
        split = end;
        backEnd = end;
        front.cover(start, end);
      }
    }
    for (; frontStart < start; frontStart++) {
      long heir = links.next(frontStart);
      if (heir >= split && heir < backEnd) {
        // The row that leaves is at hand, while its heir may be on disk.
        back.add(frontStart, frontStart + 1);
      }
    }
    for (; backEnd < end; backEnd++) {
      if (links.previous(backEnd) < start) {
        back.add(backEnd, backEnd + 1);
      }
    }
    if (start == split) {
      return back;
    }
    whole.combine(front.from(start).total, back);
    return whole;
  }

  /** Skips the rows whose key comes again within the front. */
  private final class LastOfEachKey implements Accumulator<LastOfEachKey> {
    private final A total;

    LastOfEachKey(A total) {
      this.total = total;
    }

    @Override
    public void clear() {
      total.clear();
    }

    @Override
    public void add(long from, long to) {
      for (long row = from; row < to; row++) {
        if (links.next(row) >= split) {
          total.add(row, row + 1);
        }
      }
    }

    @Override
    public void combine(LastOfEachKey earlier, LastOfEachKey later) {
      total.combine(earlier.total, later.total);
    }
  }
}
