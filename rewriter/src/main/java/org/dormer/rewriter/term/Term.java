package org.dormer.rewriter.term;

import java.util.List;
import org.dormer.rewriter.backend.DataType;

/**
 * A column that a query needs. Terms form a graph without cycles, and are equal only to themselves:
 * a term is computed once, however many others use it.
 */
public abstract sealed class Term permits Selected, Remote, Local, Windowed {
  private final String description;
  private final DataType type;
  private final List<Term> inputs;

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

  /** Whether the backend can compute this while it reads the tables. */
  public abstract boolean isPulled();

  /** What EXPLAIN and error messages call this term. */
  @Override
  public final String toString() {
    return description;
  }
}
