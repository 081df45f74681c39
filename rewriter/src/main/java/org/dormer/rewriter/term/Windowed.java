package org.dormer.rewriter.term;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.window.Frame;
import org.dormer.evaluator.window.WindowCall;
import org.dormer.evaluator.window.WindowFunction;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.syntax.Expr;
import org.jspecify.annotations.Nullable;

/** The result of a window function. */
public final class Windowed extends Term {
  /**
   * The rows that a function sees.
   *
   * @param partitionColumns the terms that {@code partitionBy} holds the natural keys of
   * @param bounds the terms that the frame reads of each row
   */
  public record Over(
      List<Term> partitionColumns,
      List<Term> partitionBy,
      List<Order> orderBy,
      List<Term> bounds,
      Function<Binding, Frame> frame) {

    public List<Term> keys() {
      return Stream.concat(partitionBy.stream(), orderBy.stream().map(Order::key)).toList();
    }
  }

  private final Over over;
  private final List<Term> arguments;
  private final Function<List<Scalar>, WindowFunction> function;
  private final @Nullable Term source;
  private final String name;

  /**
   * @param source the term whose values, and so whose collation, the result takes
   */
  public Windowed(
      Expr call,
      DataType type,
      Over over,
      List<Term> arguments,
      Function<List<Scalar>, WindowFunction> function,
      @Nullable Term source) {
    super(
        call.toString(),
        type,
        Stream.of(over.keys(), over.bounds(), arguments).flatMap(List::stream).toList());
    this.name = call.name();
    this.over = over;
    this.arguments = arguments;
    this.function = function;
    this.source = source;
  }

  /** The folded name of the function. */
  public String name() {
    return name;
  }

  public Over over() {
    return over;
  }

  public Optional<Term> source() {
    return Optional.ofNullable(source);
  }

  public WindowCall bind(Binding binding) {
    return new WindowCall(
        function.apply(arguments.stream().map(binding::scalar).toList()),
        over.orderBy().size(),
        over.frame().apply(binding));
  }

  @Override
  public boolean isPulled() {
    return false;
  }
}
