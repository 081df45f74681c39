package org.dormer.rewriter.backend;

import java.util.List;
import org.dormer.evaluator.column.Rows;

/**
 * The caller's own connection, with the parameter values of one execution.
 *
 * <p>One thread uses it at a time, and closes one result before it sends the next query. The
 * database's errors are thrown as {@link BackendException}.
 */
public interface Backend {
  /**
   * The columns of a query that the dialect has made cheap to describe. A parameter that has no
   * value yet counts as NULL.
   */
  List<Column> describe(Sql query);

  /**
   * Streams the rows of a query, each column in the {@link Encoding} and scale of the given type.
   * With no types, only the rows are counted. Closing the result early must not wait for the
   * remaining rows.
   *
   * @throws BackendException also if a column is no longer of a type that can be read that way
   */
  Rows read(Sql query, List<DataType> types);

  /**
   * Like {@link #read}, for a question of Dormer's own that has a few rows and no approximate
   * numbers. It takes the fewest round trips, and its warnings are not passed on to the caller.
   */
  default Rows probe(Sql query, List<DataType> types) {
    return read(query, types);
  }

  /**
   * Runs a statement of Dormer's own that returns no rows: it controls a transaction or keeps a
   * temporary table. These also clean up, so they run even after a cancel.
   */
  void execute(Sql statement);

  /**
   * Runs the caller's write, or one batch of it, and gives its update count. Generated keys and
   * warnings are the caller's.
   */
  long write(Sql statement);
}
