package org.dormer.rewriter;

import java.sql.SQLException;
import java.util.function.BiFunction;
import org.dormer.evaluator.spill.Workspace;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.dialect.Dialect;
import org.dormer.rewriter.reuse.PlanCache;
import org.dormer.rewriter.reuse.Prepared;
import org.dormer.rewriter.reuse.Request;
import org.dormer.rewriter.syntax.Literals;

/** A statement that Dormer runs. */
record Intercepted(
    String sql,
    int parameterCount,
    Literals literals,
    PlanCache plans,
    Dialect dialect,
    Settings settings) {
  /** Does one execution's work with a plan for the current tables, settings and parameter types. */
  <T> T withPlan(Backend backend, long maxRows, BiFunction<Prepared, Backend, T> work)
      throws SQLException {
    return Errors.translate(
        dialect,
        () -> plans.use(new Request(sql, literals, maxRows, dialect.corrected(backend)), work));
  }

  Workspace workspace(Runnable checkpoint) {
    return new Workspace(settings.memory(), settings.spillDir(), settings.spillLimit(), checkpoint);
  }
}
