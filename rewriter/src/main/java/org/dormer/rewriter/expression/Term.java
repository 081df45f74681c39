package org.dormer.rewriter.expression;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.dormer.rewriter.backend.DataType;

/**
 * A column that a query needs. Terms form a graph without cycles, and are equal only to themselves:
 * a term is computed once, however many others use it.
 */
public abstract sealed class Term
    permits BackendColumn, SubqueryColumn, BackendCall, LocalCall, OverCall, BackendSortKey {
  private final String description;
  private final DataType type;
  private final List<Term> inputs;
  private final Map<Object, Term> forms = new HashMap<>();

  Term(String description, DataType type, List<Term> inputs) {
    this.description = description;
    this.type = type;
    this.inputs = List.copyOf(inputs);
  }

  public final DataType type() {
    return type;
  }

  public final List<Term> inputs() {
    return inputs;
  }

  /**
   * A built-in operation of the backend's on this term, which stands for each {@code {}} of the
   * pattern. It must give NULL for NULL.
   */
  public final Term form(String pattern, DataType formType) {
    return form(pattern, term -> BackendCall.of(pattern, term, formType));
  }

  /** The same for any such operation. Equal keys mean one operation. */
  public final Term form(Object key, Function<Term, BackendCall> operation) {
    return forms.computeIfAbsent(key, unknown -> newForm(key, operation));
  }

  /**
   * Like a {@link #form}, but of the value before the backend has stored it, where that can be had.
   */
  public Term unstoredForm(String pattern, DataType formType) {
    return form(pattern, formType);
  }

  Term newForm(Object key, Function<Term, BackendCall> operation) {
    return operation.apply(this);
  }

  /**
   * This column as it would be if each term that it takes its values from were changed. Empty for
   * one that the backend computes.
   */
  public Optional<Term> madeFrom(UnaryOperator<Term> change) {
    return Optional.empty();
  }

  /** The expression of a query block whose values this term has unchanged, if there is one. */
  public Optional<BackendColumn> tableColumn() {
    return Optional.empty();
  }

  /** Whether this is computed above the pull, from other terms of the same row. */
  public final boolean isRowWise() {
    return this instanceof LocalCall
        || this instanceof BackendSortKey
        || (this instanceof BackendCall && !isPulled());
  }

  /** Whether Dormer computes this without reading any row. */
  public final boolean isLocalConstant() {
    return sources(List.of(this), LocalCall.class::isInstance).isEmpty();
  }

  /** Whether Dormer must send values of each row to the backend in order to get this. */
  public final boolean needsUpload() {
    return sources(List.of(this), LocalCall.class::isInstance).stream()
        .anyMatch(source -> source instanceof BackendCall && !source.isPulled());
  }

  /**
   * Some terms, each once. Those that are {@code computed} are replaced by their inputs, and so on.
   */
  public static List<Term> sources(List<Term> terms, Predicate<Term> computed) {
    Set<Term> reached = new LinkedHashSet<>();
    terms.forEach(term -> term.reach(computed, reached));
    return reached.stream().filter(computed.negate()).toList();
  }

  private void reach(Predicate<Term> computed, Set<Term> reached) {
    if (reached.add(this) && computed.test(this)) {
      inputs.forEach(input -> input.reach(computed, reached));
    }
  }

  /** Whether the backend can compute this while it reads the tables. */
  public abstract boolean isPulled();

  /** What EXPLAIN and error messages call this term. */
  @Override
  public final String toString() {
    return description;
  }
}
