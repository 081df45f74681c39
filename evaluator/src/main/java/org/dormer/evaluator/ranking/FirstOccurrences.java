package org.dormer.evaluator.ranking;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import org.dormer.evaluator.aggregate.Accumulator;

/**
 * Aggregates those rows of a range that are the first with their key since some origin. While the
 * origin and both ends move forward, a row costs a few steps for each level. If one of them moves
 * back, the range is read afresh.
 *
 * <p>A row begins to count when the origin passes the duplicate before it, so rows come in any
 * order, but they go in order. They are kept as a timer wheel keeps deadlines: in slots that are
 * the longer the further they are from the range's start. When the start reaches a slot, the rows
 * of that slot are read again into shorter ones. So nothing is ever taken out of an accumulator,
 * all reading is near an end of the range, and a few dozen accumulators are all the memory it
 * takes.
 */
final class FirstOccurrences<A extends Accumulator<A>> {
  /** The rows that share a block of this size with the start are in no slot. */
  private static final int BLOCK_BITS = 3;

  private static final int SLOT_BITS = 4;
  private static final int SLOTS = 1 << SLOT_BITS;

  private final DuplicateLinks links;
  private final Supplier<A> factory;

  /** Level after level, from the shortest slots to the longest. */
  private final List<A> slots = new ArrayList<>();

  /** The slots that have rows. What the others hold means nothing. */
  private final BitSet filled = new BitSet();

  private final A firstBlock;
  private final A allSlots;
  private final A total;
  private long origin;
  private long start;
  private long end;

  FirstOccurrences(DuplicateLinks links, Supplier<A> factory) {
    this.links = links;
    this.factory = factory;
    firstBlock = factory.get();
    allSlots = factory.get();
    total = factory.get();
  }

  /** Forgets all rows, as the links have changed. */
  void forget() {
    origin = Long.MAX_VALUE;
  }

  /** The aggregate for the rows {@code [from, to)}, to be read before the next call. */
  A aggregate(long since, long from, long to) {
    if (since == origin && from == start && to == end) {
      return total;
    }
    boolean sameFirstBlock = since == origin && from == start && Math.min(to, end) >= blockEnd();
    if (since < origin || from < start || to < end || from >= end) {
      restart(since, from);
    } else {
      moveStart(from);
      moveOrigin(since);
    }
    fileFirstRows(end, to);
    end = to;
    if (!sameFirstBlock) {
      readFirstBlock();
    }
    total.combine(firstBlock, allSlots);
    return total;
  }

  private void restart(long since, long from) {
    origin = since;
    start = from;
    end = from;
    filled.clear();
    allSlots.clear();
  }

  private void moveStart(long from) {
    if (from < blockEnd()) {
      start = from;
      return;
    }
    int reached = slotOf(from);
    start = from;
    filled.clear(0, reached + 1);
    allSlots.clear();
    for (int slot = filled.nextSetBit(0); slot >= 0; slot = filled.nextSetBit(slot + 1)) {
      allSlots.combine(allSlots, slots.get(slot));
    }
    fileFirstRows(from, Math.min(end, boundaryAfter(from, lengthBits(reached / SLOTS))));
  }

  private void moveOrigin(long since) {
    for (; origin < since; origin++) {
      long heir = links.next(origin);
      if (heir >= blockEnd() && heir < end) {
        file(heir, links.source(heir, origin));
      }
    }
  }

  private void fileFirstRows(long from, long to) {
    for (long row = Math.max(from, blockEnd()); row < to; row++) {
      if (links.previous(row) < origin) {
        file(row, row);
      }
    }
  }

  private void file(long row, long source) {
    int slot = slotOf(row);
    if (!filled.get(slot)) {
      while (slots.size() <= slot) {
        slots.add(factory.get());
      }
      slots.get(slot).clear();
      filled.set(slot);
    }
    slots.get(slot).add(source, source + 1);
    allSlots.add(source, source + 1);
  }

  private void readFirstBlock() {
    firstBlock.clear();
    long last = Math.min(end, blockEnd());
    for (long row = start; row < last; row++) {
      if (links.previous(row) < origin) {
        firstBlock.add(row, row + 1);
      }
    }
  }

  /** The level is that of the highest digit in which a row differs from the start. */
  private int slotOf(long row) {
    int level = (Long.SIZE - 1 - Long.numberOfLeadingZeros(row ^ start) - BLOCK_BITS) / SLOT_BITS;
    return level * SLOTS + ((int) (row >> lengthBits(level)) & (SLOTS - 1));
  }

  private long blockEnd() {
    return boundaryAfter(start, BLOCK_BITS);
  }

  private static int lengthBits(int level) {
    return BLOCK_BITS + level * SLOT_BITS;
  }

  private static long boundaryAfter(long row, int bits) {
    return ((row >> bits) + 1) << bits;
  }
}
