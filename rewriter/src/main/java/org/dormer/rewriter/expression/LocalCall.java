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
import org.jspecify.annotations.Nullable;

/** A value that Dormer computes, row by row, from other terms. */
public final class LocalCall extends Term {
  /** Says that a call gives the sort key of a text. Equal operands then give equal keys. */
  public record CollationKey(Term text, String collation) {}

  private final Kernel kernel;
  private final @Nullable CollationKey collationKey;
  private final @Nullable Term model;

  public LocalCall(String description, DataType type, List<Term> inputs, Kernel kernel) {
    this(description, type, inputs, kernel, null, null);
  }

  private LocalCall(
      String description,
      DataType type,
      List<Term> inputs,
      Kernel kernel,
      @Nullable CollationKey collationKey,
      @Nullable Term model) {
    super(description, type, inputs);
    this.kernel = kernel;
    this.collationKey = collationKey;
    this.model = model;
  }

  /** A call with the type and the collation of another term, whose value it gives or refines. */
  public static LocalCall inPlaceOf(Term model, List<Term> inputs, Kernel kernel) {
    return new LocalCall(model.toString(), model.type(), inputs, kernel, null, model);
  }

  public static LocalCall constant(Object description, DataType type, Scalar value) {
    return parameter(description, type, backend -> value);
  }

  /** A constant that each execution reads anew. */
  public static LocalCall parameter(
      Object description, DataType type, Function<Backend, Scalar> reading) {
    return new LocalCall(
        description.toString(), type, List.of(), (none, backend) -> reading.apply(backend));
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
        (operands, backend) -> operation.apply(operands.get(0)));
  }

  public static LocalCall of(
      Object description, Term left, Term right, DataType type, BinaryOperator<Scalar> operation) {
    return new LocalCall(
        description.toString(),
        type,
        List.of(left, right),
        (operands, backend) -> operation.apply(operands.get(0), operands.get(1)));
  }

  /** {@code then} where a condition that is a number holds, and else {@code otherwise}. */
  public static LocalCall choice(
      Object description, Term condition, Term then, Term otherwise, DataType type) {
    return new LocalCall(
        description.toString(),
        type,
        List.of(condition, then, otherwise),
        (operands, backend) -> Choice.of(operands.get(0), operands.get(1), operands.get(2)));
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

  /** This call of one input, known as the sort key of a text. */
  public LocalCall asKeyOf(Term text, String collation) {
    return new LocalCall(
        toString(), type(), inputs(), kernel, new CollationKey(text, collation), model);
  }

  public Optional<CollationKey> collationKey() {
    return Optional.ofNullable(collationKey);
  }

  /** The term that this call stands {@link #inPlaceOf in place of}. */
  public Optional<Term> model() {
    return Optional.ofNullable(model);
  }

  public Kernel kernel() {
    return kernel;
  }

  @Override
  public Optional<Term> madeFrom(UnaryOperator<Term> change) {
    if (model != null) {
      return Optional.empty();
    }
    List<Term> changed = inputs().stream().map(change).toList();
    return Optional.of(
        changed.equals(inputs()) ? this : new LocalCall(toString(), type(), changed, kernel));
  }

  @Override
  public boolean isPulled() {
    return false;
  }
}
