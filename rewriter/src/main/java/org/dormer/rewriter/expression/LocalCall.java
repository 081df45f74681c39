package org.dormer.rewriter.expression;

import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.scalar.Choice;
import org.dormer.evaluator.scalar.Exact;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.DataType;

/** A value that Dormer computes, row by row, from other terms. */
public final class LocalCall extends Term {
  private final Function<Binding, Scalar> scalar;

  public LocalCall(
      String description, DataType type, List<Term> inputs, Function<Binding, Scalar> scalar) {
    super(description, type, inputs);
    this.scalar = scalar;
  }

  public static LocalCall constant(Object description, DataType type, Scalar value) {
    return new LocalCall(description.toString(), type, List.of(), binding -> value);
  }

  public static LocalCall nullOf(DataType type) {
    Vector value = new Vector(1);
    value.addNull();
    return constant("NULL", type, Scalar.constant(value));
  }

  /** Another form of one term, which keeps its description. */
  public static LocalCall of(Term input, DataType type, UnaryOperator<Scalar> operation) {
    return of(input.toString(), input, type, operation);
  }

  public static LocalCall of(
      Object description, Term input, DataType type, UnaryOperator<Scalar> operation) {
    return new LocalCall(
        description.toString(),
        type,
        List.of(input),
        binding -> operation.apply(binding.scalar(input)));
  }

  public static LocalCall of(
      Object description, Term left, Term right, DataType type, BinaryOperator<Scalar> operation) {
    return new LocalCall(
        description.toString(),
        type,
        List.of(left, right),
        binding -> operation.apply(binding.scalar(left), binding.scalar(right)));
  }

  /** {@code then} where a condition that is a number holds, and else {@code otherwise}. */
  public static LocalCall choice(
      Object description, Term condition, Term then, Term otherwise, DataType type) {
    return new LocalCall(
        description.toString(),
        type,
        List.of(condition, then, otherwise),
        binding ->
            Choice.of(binding.scalar(condition), binding.scalar(then), binding.scalar(otherwise)));
  }

  /** The values of a term, which fail where one is NULL. */
  public static LocalCall required(Term input, Supplier<? extends RuntimeException> failure) {
    RowWise.Unary fail =
        (missing, row, result) -> {
          throw failure.get();
        };
    return of(
        input,
        input.type(),
        values -> Choice.coalesce(values, RowWise.of(Exact.constant(1), fail)));
  }

  @Override
  public Optional<Term> madeFrom(UnaryOperator<Term> change) {
    List<Term> changed = inputs().stream().map(change).toList();
    Function<Binding, Binding> redirected =
        binding ->
            new Binding() {
              @Override
              public Scalar scalar(Term input) {
                return binding.scalar(changed.get(inputs().indexOf(input)));
              }

              @Override
              public Backend backend() {
                return binding.backend();
              }
            };
    return Optional.of(
        changed.equals(inputs())
            ? this
            : new LocalCall(toString(), type(), changed, redirected.andThen(scalar)));
  }

  public Scalar bind(Binding binding) {
    return scalar.apply(binding);
  }

  @Override
  public boolean isPulled() {
    return false;
  }
}
