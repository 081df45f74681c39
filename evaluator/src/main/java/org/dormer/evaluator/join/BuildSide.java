package org.dormer.evaluator.join;

import java.util.Iterator;
import org.dormer.evaluator.column.Batch;

/** The right input of a join, once it has been read. */
interface BuildSide {
  /** Blocks that between them hold every row whose key is among those of a left batch, once. */
  Iterator<BuildBlock> blocksFor(Batch leftKeys);
}
