package org.dormer.rewriter.dialect;

import java.util.List;
import java.util.function.Function;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.window.WindowFunction;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.expression.Order;
import org.dormer.rewriter.expression.Term;
import org.jspecify.annotations.Nullable;

/** Makes the term for one window call, once the function and its types are chosen. */
@FunctionalInterface
public interface WindowBuilder {
  /**
   * A function of any number of arguments.
   *
   * @param arguments FILTER makes the first of these NULL in the rows that it rejects
   * @param source the term whose values the function returns, if any
   */
  Term build(
      DataType type,
      List<Term> arguments,
      Function<List<Scalar>, WindowFunction> function,
      @Nullable Term source);

  /** Whether arguments are stored, and so rounded to their types, before they are read. */
  default boolean storesArguments() {
    return true;
  }

  /** Whether this is an aggregate of GROUP BY, and no window of the user's. */
  default boolean isOfGroups() {
    return false;
  }

  /** Whether the call counts every row of its partition. */
  default boolean givesPartitionSize() {
    return false;
  }

  /** Whether the frame has an EXCLUDE clause, even one that excludes nothing. */
  default boolean hasExcludeClause() {
    return false;
  }

  /** The order that the call asks for among the values of each frame. */
  default List<Order> order() {
    return List.of();
  }

  /** A function that computes new values from one argument. */
  default Term of(DataType type, Term argument, Function<Scalar, WindowFunction> function) {
    return build(type, List.of(argument), scalars -> function.apply(scalars.get(0)), null);
  }
}
