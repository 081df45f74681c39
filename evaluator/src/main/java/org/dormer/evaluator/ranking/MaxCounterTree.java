package org.dormer.evaluator.ranking;

import org.dormer.evaluator.store.LongArray;

/** Counters in a tournament tree, in which each node holds the maximum below it. */
final class MaxCounterTree {
  /** A node's children fill one line of the processor's cache. */
  private static final int CHILD_BITS = 3;

  private static final int CHILDREN = 1 << CHILD_BITS;
  private static final long UNKNOWN = -1;

  private final LongArray nodes;

  /** Where each level starts among the nodes. Level 0 is the counters, and the last is the root. */
  private final long[] levels = new long[Long.SIZE / CHILD_BITS + 1];

  private int top;
  private long leader;

  MaxCounterTree(ScratchSpace scratch) {
    nodes = scratch.scatteredArray();
  }

  /** Becomes so many counters, all 0. */
  void reset(long counters) {
    top = 0;
    long width = counters;
    do {
      width = (width + CHILDREN - 1) >> CHILD_BITS;
      levels[top + 1] = levels[top] + width * CHILDREN;
      top++;
    } while (width > 1);
    nodes.reset(levels[top] + 1);
    leader = UNKNOWN;
  }

  long highest() {
    return nodes.get(levels[top]);
  }

  /** The first counter that has the highest count, which must not be 0. */
  long leader() {
    if (leader == UNKNOWN) {
      long highest = highest();
      leader = 0;
      for (int level = top - 1; level >= 0; level--) {
        leader <<= CHILD_BITS;
        while (nodes.get(levels[level] + leader) != highest) {
          leader++;
        }
      }
    }
    return leader;
  }

  void increment(long counter) {
    long count = nodes.get(counter) + 1;
    if (count > highest() || (count == highest() && counter < leader)) {
      leader = counter;
    }
    long node = counter;
    for (int level = 0; level <= top && nodes.get(levels[level] + node) < count; level++) {
      nodes.set(levels[level] + node, count);
      node >>= CHILD_BITS;
    }
  }

  void decrement(long counter) {
    long count = nodes.get(counter);
    nodes.set(counter, count - 1);
    if (counter == leader) {
      leader = UNKNOWN;
    }
    long node = counter;
    for (int level = 1; level <= top; level++) {
      node >>= CHILD_BITS;
      if (nodes.get(levels[level] + node) > count || hasChildWith(count, level, node)) {
        return;
      }
      nodes.set(levels[level] + node, count - 1);
    }
  }

  private boolean hasChildWith(long count, int level, long node) {
    long first = levels[level - 1] + (node << CHILD_BITS);
    for (long child = first; child < first + CHILDREN; child++) {
      if (nodes.get(child) == count) {
        return true;
      }
    }
    return false;
  }
}
