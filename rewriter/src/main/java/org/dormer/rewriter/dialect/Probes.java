package org.dormer.rewriter.dialect;

import java.util.List;
import java.util.Optional;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.Vector;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;

/** Small queries about constants and settings. */
public final class Probes {
  private Probes() {}

  /** The one row of {@code SELECT expressions [FROM ...]}. */
  public static Batch row(Backend backend, Sql expressions, DataType... types) {
    return first(backend, Sql.concat("SELECT ", expressions, " LIMIT 1"), List.of(types))
        .orElseThrow();
  }

  /** The result of a query that has at most one row. */
  public static Optional<Batch> first(Backend backend, Sql query, List<DataType> types) {
    try (Rows rows = backend.probe(query, types)) {
      Optional<Batch> row = Optional.ofNullable(rows.next());
      // Reading to the end lets the statement finish instead of being abandoned.
      row.ifPresent(found -> rows.next());
      return row;
    }
  }

  public static Vector value(Backend backend, Sql expression, DataType type) {
    return row(backend, expression, type).column(0);
  }

  public static DataType type(Backend backend, Sql expression) {
    return backend.describe(Sql.concat("SELECT ", expression, " LIMIT 0")).get(0).type();
  }
}
