package org.dormer.rewriter.backend;

import java.util.List;
import java.util.function.UnaryOperator;
import org.dormer.evaluator.column.Rows;

/**
 * A backend that takes text with holes. A query is described by their shapes, and read with {@code
 * filling}.
 */
public record FillingBackend(Backend backend, UnaryOperator<Sql> filling) implements Backend {
  /** One for which no hole ever has rows. */
  public static Backend withShapes(Backend backend) {
    return new FillingBackend(backend, text -> text.fill(Sql.Hole::shape));
  }

  @Override
  public List<Column> describe(Sql query) {
    return backend.describe(query.fill(Sql.Hole::shape));
  }

  @Override
  public Rows read(Sql query, List<DataType> types) {
    return backend.read(filling.apply(query), types);
  }

  @Override
  public Rows probe(Sql query, List<DataType> types) {
    return backend.probe(filling.apply(query), types);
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
