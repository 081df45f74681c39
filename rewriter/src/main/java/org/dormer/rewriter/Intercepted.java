package org.dormer.rewriter;

import org.dormer.evaluator.spill.Workspace;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.FillingBackend;
import org.dormer.rewriter.bind.BoundStatement;
import org.dormer.rewriter.dialect.Dialect;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.plan.Plan;
import org.dormer.rewriter.syntax.Command;
import org.dormer.rewriter.syntax.Tokens;

/**
 * A statement that Dormer runs. It is bound and planned anew for each execution, so it always
 * follows the current tables, settings and parameter types.
 */
record Intercepted(String sql, int parameterCount, Dialect dialect, Settings settings) {
  /** The statement as the backend's current state makes it. */
  record Prepared(boolean explain, BoundStatement statement, Semantics semantics) {
    Plan plan() {
      return new Plan(statement, semantics);
    }
  }

  Prepared prepare(Backend backend) {
    Backend describing = FillingBackend.withShapes(backend);
    Semantics session = dialect.open(describing);
    Tokens tokens = new Tokens(sql, session.grammar());
    session.checkUnaffected(tokens.all());
    Command command = Command.parse(tokens);
    Semantics semantics =
        command.body() instanceof Command.Write write ? session.within(write) : session;
    return new Prepared(
        command.explain(),
        BoundStatement.of(command.body(), dialect, semantics, describing),
        semantics);
  }

  Workspace workspace(Runnable checkpoint) {
    return new Workspace(settings.memory(), settings.spillDir(), settings.spillLimit(), checkpoint);
  }
}
