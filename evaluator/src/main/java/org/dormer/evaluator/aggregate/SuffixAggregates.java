package org.dormer.evaluator.aggregate;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * The aggregate of each suffix of a range, asked for from the longest to the shortest.
 *
 * <p>The range is cut into blocks. Only the suffixes that start at a block's end are kept, and
 * those within a block are worked out on reaching it. Each row is thus read twice at most, and a
 * range of n rows needs about 2√n accumulators: too few to be worth spilling.
 */
final class SuffixAggregates<A extends Accumulator<A>> {
  private static final int MIN_BLOCK_ROWS = 256;

  private final Supplier<A> factory;
  private final List<A> afterBlock = new ArrayList<>();
  private final List<A> withinBlock = new ArrayList<>();
  private long start;
  private long end;
  private int blockRows;

  /** The rows that {@link #withinBlock} is for. */
  private long blockStart;

  private long blockEnd;

  SuffixAggregates(Supplier<A> factory) {
    this.factory = factory;
  }

  /** Starts on the rows {@code [start, end)}, of which there are some. */
  void cover(long start, long end) {
    this.start = start;
    this.end = end;
    blockEnd = start;
    blockRows = Math.max(MIN_BLOCK_ROWS, (int) Math.sqrt((double) (end - start)));
    int blocks = (int) ((end - start - 1) / blockRows) + 1;
    fill(afterBlock, blocks);
    afterBlock.get(blocks - 1).clear();
    for (int block = blocks - 1; block > 0; block--) {
      long first = start + (long) block * blockRows;
      long last = Math.min(end, first + blockRows);
      prepend(first, last, afterBlock.get(block), afterBlock.get(block - 1));
    }
  }

  /** The aggregate from {@code row} to the end of the range. */
  A from(long row) {
    if (row >= blockEnd) {
      enter((int) ((row - start) / blockRows));
    }
    return withinBlock.get((int) (row - blockStart));
  }

  private void enter(int block) {
    blockStart = start + (long) block * blockRows;
    blockEnd = Math.min(end, blockStart + blockRows);
    fill(withinBlock, (int) (blockEnd - blockStart));
    A later = afterBlock.get(block);
    for (long row = blockEnd - 1; row >= blockStart; row--) {
      A suffix = withinBlock.get((int) (row - blockStart));
      prepend(row, row + 1, later, suffix);
      later = suffix;
    }
  }

  private void prepend(long from, long to, A later, A result) {
    result.clear();
    result.add(from, to);
    result.combine(result, later);
  }

  private void fill(List<A> accumulators, int count) {
    while (accumulators.size() < count) {
      accumulators.add(factory.get());
    }
  }
}
