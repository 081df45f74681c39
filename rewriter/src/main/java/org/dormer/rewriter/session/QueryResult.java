package org.dormer.rewriter.session;

import java.util.List;
import org.dormer.evaluator.spill.Workspace;
import org.dormer.evaluator.store.RowStore;
import org.dormer.rewriter.backend.Column;

/** The whole result of a query. It holds memory and spill files until it is closed. */
public final class QueryResult implements AutoCloseable {
  private final List<Column> columns;
  private final RowStore rows;
  private final Workspace workspace;

  QueryResult(List<Column> columns, RowStore rows, Workspace workspace) {
    this.columns = columns;
    this.rows = rows;
    this.workspace = workspace;
  }

  public List<Column> columns() {
    return columns;
  }

  public RowStore rows() {
    return rows;
  }

  public long bytesSpilled() {
    return workspace.bytesSpilled();
  }

  /** May be called more than once, and from any thread. */
  @Override
  public void close() {
    workspace.close();
  }
}
