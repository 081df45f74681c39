package org.dormer.rewriter.session.cache;

import java.util.List;
import java.util.function.Function;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.backend.Request;
import org.dormer.rewriter.dialect.Dialect;

/**
 * The queries that planning has sent, with their answers. The plan is right wherever the backend
 * gives the same answers.
 *
 * @param all in the order of asking, since a query may make sense only under the earlier answers
 * @param repeatable false if sending them again would not tell, so that the plan serves only once
 */
record PlanDependencies(List<Dependency> all, boolean repeatable) {
  /**
   * One of them.
   *
   * @param answer a value, or the backend's {@link Rejection}
   * @param onSchema whether the answer can change only with the definitions of tables
   */
  record Dependency(
      Request request, Function<Backend, Object> query, Object answer, boolean onSchema) {}

  /** An error that the binder takes for an answer, such as that a name is no column. */
  record Rejection(int code, String state) {
    static Rejection of(BackendException failure) {
      return new Rejection(
          failure.error().getErrorCode(), String.valueOf(failure.error().getSQLState()));
    }
  }

  /** A deadlock or a lost connection says nothing of the statement, and must reach the caller. */
  static boolean isTransient(BackendException failure, Dialect dialect) {
    return failure.isTransient() || dialect.isBusy(failure.error());
  }

  List<Request> requests() {
    return all.stream().map(Dependency::request).toList();
  }

  /** Asks again, up to the first answer that has changed. */
  boolean hold(Backend backend, Dialect dialect, boolean sameSchema) {
    for (Dependency dependency : all) {
      if (!(sameSchema && dependency.onSchema())
          && !answer(dependency, backend, dialect).equals(dependency.answer())) {
        return false;
      }
    }
    return true;
  }

  private static Object answer(Dependency dependency, Backend backend, Dialect dialect) {
    try {
      return dependency.query().apply(backend);
    } catch (BackendException failure) {
      if (isTransient(failure, dialect)) {
        throw failure;
      }
      return Rejection.of(failure);
    }
  }
}
