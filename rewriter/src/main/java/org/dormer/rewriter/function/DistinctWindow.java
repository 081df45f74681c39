package org.dormer.rewriter.function;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.dormer.evaluator.function.DistinctAggregate;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.window.WindowFunction;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.dialect.WindowBuilder;
import org.dormer.rewriter.expression.Term;
import org.jspecify.annotations.Nullable;

/**
 * Makes aggregates that see only one of the rows with equal keys.
 *
 * @param keys gives them for the aggregate's first argument
 * @param keepLast whether that is the last such row of the frame
 */
record DistinctWindow(WindowBuilder window, Function<Term, List<Term>> keys, boolean keepLast)
    implements WindowBuilder {
  @Override
  public Term build(
      DataType type,
      List<Term> arguments,
      Function<List<Scalar>, WindowFunction> function,
      @Nullable Term source) {
    int own = arguments.size();
    return window.build(
        type,
        Stream.concat(arguments.stream(), keys.apply(arguments.get(0)).stream()).toList(),
        all ->
            new DistinctAggregate(
                function.apply(all.subList(0, own)), all.subList(own, all.size()), keepLast),
        source);
  }

  @Override
  public boolean storesArguments() {
    return window.storesArguments();
  }

  @Override
  public boolean hasExcludeClause() {
    return window.hasExcludeClause();
  }
}
