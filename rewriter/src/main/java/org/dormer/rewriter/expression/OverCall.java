package org.dormer.rewriter.expression;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.window.WindowCall;
import org.dormer.evaluator.window.WindowFunction;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.syntax.Expr;
import org.jspecify.annotations.Nullable;

/** A call of a window function, or of an aggregate over each group. */
public final class OverCall extends Term {
  /**
   * The rows that a function sees.
   *
   * @param partitionColumns the terms that {@code partitionBy} holds the natural keys of
   */
  public record Over(
      List<Term> partitionColumns, List<Term> partitionBy, List<Order> orderBy, WindowFrame frame) {
    /** The order that the window puts its rows in. */
    public List<Order> sort() {
      return Stream.concat(partitionBy.stream().map(Order::ascending), orderBy.stream()).toList();
    }

    public List<Term> keys() {
      return sort().stream().map(Order::key).toList();
    }
  }

  private final Expr call;
  private final Over over;
  private final List<Term> arguments;
  private final FunctionProperties properties;
  private final Function<List<Scalar>, WindowFunction> function;
  private final @Nullable Term source;
  private final List<OverCall> variants = new ArrayList<>();

  /**
   * Makes a call, whose inputs are its arguments and then the operands of its frame.
   *
   * @param source the term whose values, and so whose collation, the result takes
   */
  public OverCall(
      Expr call,
      DataType type,
      Over over,
      List<Term> arguments,
      FunctionProperties properties,
      Function<List<Scalar>, WindowFunction> function,
      @Nullable Term source) {
    super(
        call.toString(),
        type,
        Stream.concat(arguments.stream(), over.frame().operands().stream()).toList());
    this.call = call;
    this.over = over;
    this.arguments = arguments;
    this.properties = properties;
    this.function = function;
    this.source = source;
  }

  /** The folded name of the function. */
  public String name() {
    return call.name();
  }

  public Expr call() {
    return call;
  }

  public Over over() {
    return over;
  }

  public FunctionProperties properties() {
    return properties;
  }

  public Optional<Term> source() {
    return Optional.ofNullable(source);
  }

  /** The same function for another value, of the same type, in place of its {@link #source}. */
  public OverCall picking(Term value) {
    List<Term> changed = new ArrayList<>(arguments);
    changed.set(0, value);
    return new OverCall(call, type(), over, changed, properties, function, value);
  }

  @Override
  public Optional<Term> madeFrom(UnaryOperator<Term> change) {
    List<Term> changed = arguments.stream().map(change).toList();
    if (changed.equals(arguments)) {
      return Optional.of(this);
    }
    OverCall variant = new OverCall(call, type(), over, changed, properties, function, source);
    variants.add(variant);
    return Optional.of(variant);
  }

  /** This call, and those that are {@link #madeFrom} other terms over the same rows. */
  public Stream<OverCall> withVariants() {
    return Stream.concat(Stream.of(this), variants.stream());
  }

  /** Whether a result may rest on the order in which rows with equal keys arrive. */
  public boolean seesTies() {
    return over.frame().splitsPeers() || properties.seesOrder();
  }

  /** The evaluator's call, given the code for each input. */
  public WindowCall bind(List<Scalar> operands) {
    int count = arguments.size();
    return new WindowCall(
        function.apply(operands.subList(0, count)),
        over.orderBy().size(),
        over.frame().bind(operands.subList(count, operands.size())));
  }

  @Override
  public boolean isPulled() {
    return false;
  }
}
