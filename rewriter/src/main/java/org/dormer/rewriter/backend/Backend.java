package org.dormer.rewriter.backend;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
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
   * @param likelyRows a guess, by which to choose the fastest way
   * @throws BackendException also if a column is no longer of a type that can be read that way
   */
  Rows read(Sql query, List<DataType> types, long likelyRows);

  /**
   * Like {@link #read}, for a query of Dormer's own that has a few rows and no approximate numbers.
   * It takes the fewest round trips, and its warnings are not passed on to the caller.
   */
  default Rows probe(Sql query, List<DataType> types) {
    return read(query, types, 1);
  }

  /**
   * Like {@link #probe}, for a conclusion that rests on the definitions of tables alone, and that
   * can be compared with an earlier one.
   */
  default <T> T inspect(Sql query, List<DataType> types, Function<Rows, T> conclusion) {
    try (Rows rows = probe(query, types)) {
      return conclusion.apply(rows);
    }
  }

  /**
   * This backend, for queries whose answers follow from those that it has given already. A plan
   * that is used again need not repeat them.
   */
  default Backend implied() {
    return this;
  }

  /** The text of an expression, if it is a parameter that stands for a literal of the caller's. */
  default Optional<String> literal(Sql expression) {
    return Optional.empty();
  }

  /**
   * Does work whose statements must see one state of the data, for a backend whose transactions
   * cannot see to that. Work that has failed before its first write may be done again.
   */
  default <T> T inOneSnapshot(Supplier<T> work) {
    return work.get();
  }

  /** False if the last read is known to have ended without a warning. */
  default boolean mayHaveWarned() {
    return true;
  }

  /** As far as the backend knows without asking in SQL. */
  default TransactionState transaction() {
    return TransactionState.OPEN;
  }

  /**
   * Runs a statement of Dormer's own that returns no rows: it controls a transaction or keeps a
   * temporary table. These also clean up, so they run even after a cancel.
   */
  void execute(Sql statement);

  /**
   * Like {@link #execute}, but the statement may wait to share a round trip with the next. Only
   * {@link #inspect} overtakes it. If it fails, a later read or statement of Dormer's own may have
   * run all the same, but no write.
   *
   * @param onFailure what it throws comes out of the call that sends the statement
   */
  default void defer(Sql statement, Consumer<BackendException> onFailure) {
    try {
      execute(statement);
    } catch (BackendException failure) {
      onFailure.accept(failure);
    }
  }

  /** Sends all that has been put off. */
  default void flush() {}

  /**
   * Announces the next calls, which a backend may then send in one round trip. Each may run
   * whatever becomes of the others, and a read comes last. Replies to those announced before are
   * dropped.
   */
  default void pipeline(List<Request> requests) {}

  /** Like {@link #execute}, for a statement that may take long, and that a cancel is to stop. */
  default void await(Sql statement) {
    execute(statement);
  }

  /**
   * Runs the caller's write, or one batch of it, and gives its update count. Generated keys and
   * warnings are the caller's.
   */
  long write(Sql statement);
}
