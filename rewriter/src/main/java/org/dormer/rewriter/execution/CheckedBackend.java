package org.dormer.rewriter.execution;

import java.util.List;
import java.util.function.Consumer;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.ForwardingBackend;
import org.dormer.rewriter.backend.Sql;
import org.jspecify.annotations.Nullable;

/** A backend on which each query that is read to its end is followed at once by a check. */
final class CheckedBackend extends ForwardingBackend {
  private final Backend backend;
  private final Consumer<Backend> check;

  CheckedBackend(Backend backend, Consumer<Backend> check) {
    this.backend = backend;
    this.check = check;
  }

  @Override
  protected Backend next() {
    return backend;
  }

  @Override
  public Rows read(Sql query, List<DataType> types, long likelyRows) {
    Rows rows = backend.read(query, types, likelyRows);
    return new Rows() {
      private boolean ended;

      @Override
      public @Nullable Batch next() {
        Batch batch = rows.next();
        if (batch == null && !ended) {
          close();
          check.accept(backend);
        }
        return batch;
      }

      @Override
      public void close() {
        ended = true;
        rows.close();
      }
    };
  }
}
