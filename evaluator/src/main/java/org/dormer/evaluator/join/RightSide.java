package org.dormer.evaluator.join;

import java.util.Iterator;
import org.dormer.evaluator.column.Batch;

/** The right input of a join, once it has been read. */
interface RightSide {
  /** Blocks that between them hold every row whose key is among those of a left batch, once. */
  Iterator<Block> blocksFor(Batch leftKeys);
}
