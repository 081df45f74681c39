package org.dormer.rewriter.session;

import java.sql.SQLException;
import java.util.function.Supplier;
import org.dormer.evaluator.EvaluationException;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.dialect.Dialect;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.StatementException;

/** The one place where failures become the errors that callers see. */
final class Errors {
  private Errors() {}

  static <T> T translate(Dialect dialect, Supplier<T> work) throws SQLException {
    try {
      return work.get();
    } catch (BackendException failure) {
      throw failure.error();
    } catch (StatementException failure) {
      throw error(dialect, failure.problem(), failure);
    } catch (StackOverflowError tooDeep) {
      // Each kind of nesting has its own limit, but not every mixture of them.
      throw dialect.error(Problem.UNSUPPORTED, "This statement is nested too deeply for Dormer.");
    } catch (EvaluationException failure) {
      Problem problem =
          switch (failure.reason()) {
            case OUT_OF_RANGE -> Problem.OUT_OF_RANGE;
            case INVALID_ARGUMENT -> Problem.WRONG_ARGUMENTS;
            case LIMIT_EXCEEDED, SPILL_FAILED -> Problem.OUT_OF_RESOURCES;
          };
      throw error(dialect, problem, failure);
    }
  }

  static SQLException error(Dialect dialect, Problem problem, RuntimeException failure) {
    SQLException error = dialect.error(problem, String.valueOf(failure.getMessage()));
    error.initCause(failure);
    return error;
  }
}
