package org.dormer.rewriter.expression;

import java.util.List;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.rewriter.backend.Backend;

/** The code of an operation that Dormer computes itself. */
@FunctionalInterface
public interface Kernel {
  /**
   * Makes the code for one execution.
   *
   * @param operands one for each input of the call
   * @param backend for reading constants, such as parameters
   */
  Scalar bind(List<Scalar> operands, Backend backend);
}
