package org.dormer.rewriter.plan;

import java.util.List;
import java.util.function.Consumer;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.jspecify.annotations.Nullable;

/** A backend on which each query that is read to its end is followed at once by a check. */
record CheckedBackend(Backend backend, Consumer<Backend> check) implements Backend {
  @Override
  public List<Column> describe(Sql query) {
    return backend.describe(query);
  }

  @Override
  public Rows read(Sql query, List<DataType> types) {
    Rows rows = backend.read(query, types);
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

  @Override
  public Rows probe(Sql query, List<DataType> types) {
    return backend.probe(query, types);
  }

  @Override
  public void execute(Sql statement) {
    backend.execute(statement);
  }

  @Override
  public long write(Sql statement) {
    return backend.write(statement);
  }
}
