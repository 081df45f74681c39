package org.dormer.evaluator.join;

import static org.dormer.evaluator.hash.KeyIndex.NONE;

import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.RowSizes;
import org.dormer.evaluator.column.Vector;

/** Walks through the rows of a left batch and of a block that have equal keys, none NULL. */
final class Probe {
  private final Batch left;
  private final BuildBlock block;
  private final RowSizes leftSizes;
  private final RowSizes rightSizes;

  /** For each left row, the next row of the block to pair it with. */
  private final int[] partners;

  private int position;

  Probe(Batch left, Batch leftKeys, BuildBlock block) {
    this.left = left;
    this.block = block;
    leftSizes = new RowSizes(left);
    rightSizes = new RowSizes(block.rows());
    partners = block.index().find(leftKeys);
    for (Vector key : leftKeys.columns()) {
      for (int row = 0; row < partners.length; row++) {
        partners[row] = key.isNull(row) ? NONE : partners[row];
      }
    }
  }

  /** The first left row that may have further pairs. */
  int position() {
    return position;
  }

  boolean isDone() {
    return position == left.size();
  }

  /** As many pairs as fill a batch, if each left row that is passed without one takes a place. */
  JoinPairs next() {
    JoinPairs pairs = new JoinPairs(left, block.rows());
    long bytes = 0;
    for (int step = 0;
        step < Batch.TARGET_ROWS && bytes < Batch.TARGET_BYTES && !isDone();
        step++) {
      int partner = partners[position];
      bytes += leftSizes.of(position);
      if (partner != NONE) {
        pairs.add(position, partner);
        bytes += rightSizes.of(partner);
        partners[position] = block.index().next(partner);
      }
      if (partners[position] == NONE) {
        position++;
      }
    }
    return pairs;
  }
}
