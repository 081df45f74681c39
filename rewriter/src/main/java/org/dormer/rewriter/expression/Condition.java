package org.dormer.rewriter.expression;

import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.dormer.rewriter.backend.Sql;
import org.jspecify.annotations.Nullable;

/**
 * One of the conditions that AND joins, with what the optimizer may know about it.
 *
 * @param test a number that is neither zero nor NULL where it holds; null if the backend tests it
 *     anyway, so that Dormer need not
 * @param columns what {@code backendTest} and {@code upperBounds} are about
 * @param upperBounds constants, of which the greatest is at least the only column wherever the
 *     condition holds; empty if no bound is known
 */
public record Condition(
    String description,
    @Nullable Term test,
    List<Term> columns,
    @Nullable BackendTest backendTest,
    List<Term> upperBounds) {

  /** Where the backend can evaluate the SQL of a condition. */
  public enum Placement {
    ANYWHERE,
    /** A subquery reads the columns, so their names must not be found among its own tables. */
    OVER_QUALIFIED_NAMES,
    /** The query that gives the rows has it in its WHERE clause already. */
    APPLIED
  }

  /**
   * The condition as SQL, which gives the same answer each time.
   *
   * @param sql makes it from a reference to each column
   * @param respectsEquality whether it keeps or drops all values that sort alike, and so whole
   *     partitions. To tell may take a question to the backend.
   */
  public record BackendTest(
      Function<List<Sql>, Sql> sql, Placement placement, BooleanSupplier respectsEquality) {}

  /** A condition of which nothing more is known. */
  public static Condition of(Term test) {
    return new Condition(test.toString(), test, List.of(), null, List.of());
  }

  public Condition withoutBackendTest() {
    return new Condition(description, test, columns, null, upperBounds);
  }

  public Condition withoutBounds() {
    return new Condition(description, test, columns, backendTest, List.of());
  }

  /** Whether Dormer can test it without sending rows to the backend. */
  public boolean isLocal() {
    return test == null || !test.needsUpload();
  }

  @Override
  public String toString() {
    return description;
  }
}
