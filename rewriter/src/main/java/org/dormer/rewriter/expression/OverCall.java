package org.dormer.rewriter.expression;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.window.Frame;
import org.dormer.evaluator.window.WindowCall;
import org.dormer.evaluator.window.WindowFunction;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Grammar;
import org.jspecify.annotations.Nullable;

/** The result of a window function. */
public final class OverCall extends Term {
  /**
   * The rows that a function sees.
   *
   * @param partitionColumns the terms that {@code partitionBy} holds the natural keys of
   * @param bounds the terms that the frame reads of each row
   * @param splitsPeers whether the frame may hold only some of the rows with equal keys
   */
  public record Over(
      List<Term> partitionColumns,
      List<Term> partitionBy,
      List<Order> orderBy,
      List<Term> bounds,
      boolean splitsPeers,
      Function<Binding, Frame> frame) {
    /** The order that the window puts its rows in. */
    public List<Order> sort() {
      return Stream.concat(partitionBy.stream().map(Order::ascending), orderBy.stream()).toList();
    }

    public List<Term> keys() {
      return sort().stream().map(Order::key).toList();
    }
  }

  /** The functions whose result for a row rests on its frame and on earlier rows alone. */
  private static final Set<String> LOOKING_BACK =
      Set.of(
          "ROW_NUMBER",
          "RANK",
          "DENSE_RANK",
          "COUNT",
          "SUM",
          "TOTAL",
          "AVG",
          "MIN",
          "MAX",
          "FIRST_VALUE",
          "LAST_VALUE");

  /** The functions whose result rests on which rows they see, and not on the order of those. */
  private static final Set<String> COMMUTATIVE =
      Grammar.words(
          """
          RANK DENSE_RANK PERCENT_RANK CUME_DIST COUNT SUM TOTAL AVG MIN MAX STD STDDEV STDDEV_POP
          STDDEV_SAMP VARIANCE VAR_POP VAR_SAMP BIT_AND BIT_OR BIT_XOR MEDIAN PERCENTILE_CONT
          PERCENTILE_DISC""");

  private final Expr call;
  private final Over over;
  private final List<Term> arguments;
  private final Function<List<Scalar>, WindowFunction> function;
  private final @Nullable Term source;
  private final List<OverCall> variants = new ArrayList<>();

  /**
   * @param source the term whose values, and so whose collation, the result takes
   */
  public OverCall(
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
    this.call = call;
    this.over = over;
    this.arguments = arguments;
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

  public Optional<Term> source() {
    return Optional.ofNullable(source);
  }

  /** The same function for another value, of the same type, in place of its {@link #source}. */
  public OverCall picking(Term value) {
    List<Term> changed = new ArrayList<>(arguments);
    changed.set(0, value);
    return new OverCall(call, type(), over, changed, function, value);
  }

  @Override
  public Optional<Term> madeFrom(UnaryOperator<Term> change) {
    List<Term> changed = arguments.stream().map(change).toList();
    if (changed.equals(arguments)) {
      return Optional.of(this);
    }
    OverCall variant = new OverCall(call, type(), over, changed, function, source);
    variants.add(variant);
    return Optional.of(variant);
  }

  /** This call, and those that are {@link #madeFrom} other terms over the same rows. */
  public Stream<OverCall> withVariants() {
    return Stream.concat(Stream.of(this), variants.stream());
  }

  /** Whether the function reads no row after the current one's peers, unless its frame does. */
  public boolean mayStopAtPeers() {
    boolean lag =
        name().equals("LAG") && (call.operands().size() == 1 || call.operand(1).isDigits());
    return over.bounds().isEmpty() && (lag || LOOKING_BACK.contains(name()));
  }

  /** Whether a result may rest on the order in which rows with equal keys arrive. */
  public boolean seesTies() {
    return over.splitsPeers() || !COMMUTATIVE.contains(name());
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
