package org.dormer.rewriter.plan;

import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.bind.Block;
import org.dormer.rewriter.term.Term;
import org.jspecify.annotations.Nullable;

/** Reads the rows of the query block from the backend. */
final class Pull extends AbstractRelNode implements Step {
  private final List<Term> terms;
  private final Sql query;

  Pull(RelOptCluster cluster, Block block, List<Term> terms) {
    super(cluster, cluster.traitSet());
    this.terms = terms;
    this.query = block.pull(terms);
  }

  @Override
  public List<Term> terms() {
    return terms;
  }

  @Override
  public Rows open(List<Term> wanted, Run run) {
    return new Layout(terms, run)
        .project(new PulledRows(query, terms.stream().map(Term::type).toList(), run), wanted);
  }

  @Override
  protected RelDataType deriveRowType() {
    return RowTypes.of(getCluster(), terms);
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer).item("sql", query);
  }

  /** Sends its query when the first row is asked for, and frees the connection after the last. */
  private static final class PulledRows implements Rows {
    private final Sql query;
    private final List<DataType> types;
    private final Run run;
    private @Nullable Rows rows;
    private boolean closed;

    PulledRows(Sql query, List<DataType> types, Run run) {
      this.query = query;
      this.types = types;
      this.run = run;
    }

    @Override
    public @Nullable Batch next() {
      if (closed) {
        return null;
      } else if (rows == null) {
        rows = run.backend().read(query, types);
      }
      run.workspace().checkpoint();
      Batch batch = rows.next();
      if (batch == null) {
        close();
      }
      return batch;
    }

    @Override
    public void close() {
      if (rows != null && !closed) {
        closed = true;
        rows.close();
      }
    }
  }
}
