package org.dormer.evaluator.aggregate;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates ranges that may move in any way, from the aligned blocks of rows that make them up.
 *
 * <p>A node is computed when it is first needed, and each level remembers a bounded number of them.
 * The upper levels fit whole and the lower ones keep the surroundings of the range's ends, so a
 * range near the last one costs a logarithmic number of steps, in memory that stays small.
 */
final class SegmentTree<A extends Accumulator<A>> {
  private static final int LEAF_ROWS = 16;

  /** Even, so that the left end of a range (odd nodes) never evicts the right end (even nodes). */
  private static final int NODES_PER_LEVEL = 1024;

  private final Supplier<A> factory;
  private final List<Level> levels = new ArrayList<>();
  private final A left;
  private final A right;

  SegmentTree(Supplier<A> factory) {
    this.factory = factory;
    left = factory.get();
    right = factory.get();
  }

  A aggregate(long start, long end) {
    left.clear();
    if (end - start <= 2 * LEAF_ROWS) {
      left.add(start, end);
      return left;
    }
    long low = (start + LEAF_ROWS - 1) / LEAF_ROWS;
    long high = end / LEAF_ROWS;
    left.add(start, low * LEAF_ROWS);
    right.clear();
    right.add(high * LEAF_ROWS, end);
    for (int level = 0; low < high; level++, low /= 2, high /= 2) {
      if (low % 2 == 1) {
        left.combine(left, node(level, low++));
      }
      if (high % 2 == 1) {
        right.combine(node(level, --high), right);
      }
    }
    left.combine(left, right);
    return left;
  }

  private A node(int height, long index) {
    while (levels.size() <= height) {
      levels.add(new Level(levels.size()));
    }
    return levels.get(height).node(index);
  }

  private final class Level {
    private final int height;
    private final List<@Nullable A> nodes =
        new ArrayList<>(Collections.nCopies(NODES_PER_LEVEL, null));
    private final long[] indexes = new long[NODES_PER_LEVEL];

    Level(int height) {
      this.height = height;
    }

    A node(long index) {
      int slot = (int) (index % NODES_PER_LEVEL);
      A node = nodes.get(slot);
      if (node == null) {
        node = factory.get();
        nodes.set(slot, node);
      } else if (indexes[slot] == index) {
        return node;
      }
      indexes[slot] = index;
      if (height == 0) {
        node.clear();
        node.add(index * LEAF_ROWS, (index + 1) * LEAF_ROWS);
      } else {
        Level below = levels.get(height - 1);
        node.combine(below.node(2 * index), below.node(2 * index + 1));
      }
      return node;
    }
  }
}
