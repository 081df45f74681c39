package org.dormer.rewriter.session;

import java.sql.SQLException;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.dormer.evaluator.spill.Workspace;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.dialect.Dialect;
import org.dormer.rewriter.session.cache.PlanCache;
import org.dormer.rewriter.session.cache.PlannedStatement;
import org.dormer.rewriter.session.cache.Request;
import org.dormer.rewriter.syntax.Command;
import org.dormer.rewriter.syntax.Literals;
import org.dormer.rewriter.syntax.Tokens;

/** A statement that Dormer runs. */
record Intercepted(
    String sql,
    int parameterCount,
    Literals literals,
    PlanCache plans,
    Dialect dialect,
    Settings settings) {
  /** Does one execution's work with a plan for the current tables, settings and parameter types. */
  <T> T withPlan(Backend backend, long maxRows, BiFunction<PlannedStatement, Backend, T> work)
      throws SQLException {
    return Errors.translate(
        dialect,
        () -> plans.use(new Request(sql, literals, maxRows, dialect.corrected(backend)), work));
  }

  /** See {@link Dialect#beforePlanning}. */
  void beforePlanning(Backend backend) throws SQLException {
    Supplier<Command.Body> body =
        () -> Command.parse(new Tokens(sql, dialect.possibleGrammars().get(0))).body();
    Errors.translate(
        dialect,
        () -> {
          dialect.beforePlanning(body, backend);
          return this;
        });
  }

  Workspace workspace(Runnable checkpoint) {
    return new Workspace(settings.memory(), settings.spillDir(), settings.spillLimit(), checkpoint);
  }
}
