package org.dormer.rewriter.plan;

import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.dormer.evaluator.column.Rows;
import org.dormer.rewriter.term.Term;

/** A node of a plan. */
interface Step extends RelNode {
  /** The terms that this step can give as columns. */
  List<Term> terms();

  /**
   * Rows with exactly these columns. Each step asks its input only for what it needs, so no column
   * travels further than it must. Nothing is read before the first row is asked for.
   */
  Rows open(List<Term> wanted, Run run);
}
