package org.dormer.rewriter.execution;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.spill.Workspace;
import org.dormer.evaluator.store.RowStore;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.ForwardingBackend;
import org.dormer.rewriter.backend.Sql;
import org.jspecify.annotations.Nullable;

/**
 * Lets steps use one connection in any order. It can stream one result at a time, so when another
 * query comes first, the rest of that result is stored.
 */
final class SharedConnection extends ForwardingBackend {
  private final Backend backend;
  private final Workspace workspace;
  private final Consumer<Backend> check;
  private @Nullable Result streaming;

  /** Takes the check that is to follow at once when a query has been read to its end. */
  SharedConnection(Backend backend, Workspace workspace, Consumer<Backend> check) {
    this.check = check;
    this.backend = backend;
    this.workspace = workspace;
  }

  @Override
  public Rows read(Sql query, List<DataType> types, long likelyRows) {
    Result result = new Result(next().read(query, types, likelyRows));
    streaming = result;
    return result;
  }

  /** Drops a result that no step will read on. */
  void abandon() {
    if (streaming != null) {
      streaming.close();
    }
  }

  @Override
  public Optional<String> literal(Sql expression) {
    return backend.literal(expression);
  }

  @Override
  protected Backend next() {
    Result result = streaming;
    if (result != null) {
      RowStore rest = RowStore.drain(result, workspace);
      result.rows = Deferred.closing(rest.scan(), rest::close);
    }
    return backend;
  }

  private final class Result implements Rows {
    private Rows rows;

    Result(Rows rows) {
      this.rows = rows;
    }

    @Override
    public @Nullable Batch next() {
      workspace.checkpoint();
      Batch batch = rows.next();
      if (batch == null && streaming == this) {
        close();
        check.accept(backend);
      }
      return batch;
    }

    @Override
    public void close() {
      Rows open = rows;
      rows = Rows.of();
      if (streaming == this) {
        streaming = null;
      }
      open.close();
    }
  }
}
