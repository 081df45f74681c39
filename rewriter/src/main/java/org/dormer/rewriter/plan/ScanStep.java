package org.dormer.rewriter.plan;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.operator.Concat;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.relation.RowSource;

/**
 * Gives the rows of one or more subqueries, one after another, under the names of the query above.
 */
final class ScanStep extends Step {
  private final RowSource.Scan scan;

  ScanStep(List<? extends RelNode> branches, RowSource.Scan scan, List<Term> columns) {
    super(branches.get(0).getCluster(), branches, columns);
    this.scan = scan;
  }

  @Override
  Step over(List<RelNode> others) {
    return new ScanStep(others, scan, terms());
  }

  @Override
  Rows open(List<Term> wanted, Run run) {
    return new Concat(
        IntStream.range(0, getInputs().size())
            .mapToObj(i -> source(i).open(sources(scan, i, wanted), run))
            .toList());
  }

  static List<Term> sources(RowSource.Scan scan, int input, List<Term> columns) {
    return columns.stream()
        .map(column -> scan.boundary().source(column, scan.branches().get(input)))
        .toList();
  }

  @Override
  String details() {
    return (getInputs().size() > 1 ? "each input in turn; " : "") + "columns: " + list(terms());
  }
}
