package org.dormer.rewriter.expression;

import org.dormer.evaluator.scalar.Scalar;
import org.dormer.rewriter.backend.Backend;

/** What a term needs at the moment when its plan starts to run. */
public interface Binding {
  /** Computes an input of the term. */
  Scalar scalar(Term input);

  /** For reading constants, such as parameters. No rows have been pulled yet. */
  Backend backend();
}
