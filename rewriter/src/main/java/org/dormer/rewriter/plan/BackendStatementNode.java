package org.dormer.rewriter.plan;

import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.expression.Term;

/** Pulls the result of the user's own query, which the backend runs whole. */
public final class BackendStatementNode extends LeafNode {
  private final Sql query;
  private final PullHints hints = new PullHints();

  BackendStatementNode(RelOptCluster cluster, Sql query, List<Term> columns) {
    super(cluster, columns);
    this.query = query;
  }

  public Sql query() {
    return query;
  }

  public PullHints hints() {
    return hints;
  }

  @Override
  public List<Sql> texts() {
    return List.of(query);
  }

  @Override
  public String describe() {
    return "Pull sql: " + query;
  }
}
