package org.dormer.rewriter.relation;

import java.util.List;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Vector;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.TableWriter;

/**
 * A placeholder after a column in WHERE: {@code IN} the values that the other side of a join has.
 */
public record KeyList(CorrelatedRows values, TableWriter writer) implements Sql.Placeholder {
  /** More values than this are not listed. */
  public static final int MAX_VALUES = 100_000;

  /** Also stands for a list that is too long: a NULL never finds a match. */
  @Override
  public Sql shape() {
    return Sql.of("IS NOT NULL");
  }

  /** Stands for an empty list. */
  public Sql none() {
    Vector nothing = new Vector(1);
    nothing.addNull();
    return Sql.concat("IN (", writer.list(new Batch(List.of(nothing), 1)).orElseThrow(), ")");
  }

  @Override
  public String toString() {
    return "IN (<values of " + values.columns().get(0) + ">)";
  }
}
