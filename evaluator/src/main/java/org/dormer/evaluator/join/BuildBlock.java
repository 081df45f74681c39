package org.dormer.evaluator.join;

import java.util.List;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.hash.KeyIndex;
import org.dormer.evaluator.spill.Workspace;

/** Some rows of the right side, in memory and indexed by their keys. */
record BuildBlock(Batch rows, KeyIndex index) {
  static BuildBlock of(Batch rows, List<Integer> keys, Workspace workspace) {
    return new BuildBlock(rows, new KeyIndex(rows.project(keys), workspace));
  }
}
