package org.dormer.rewriter.session.cache;

import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.PlaceholderBackend;
import org.dormer.rewriter.bind.BoundStatement;
import org.dormer.rewriter.dialect.Dialect;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.execution.Executor;
import org.dormer.rewriter.optimizer.Planner;
import org.dormer.rewriter.optimizer.RuleSet;
import org.dormer.rewriter.plan.Plan;
import org.dormer.rewriter.syntax.Command;
import org.dormer.rewriter.syntax.Tokens;

/** A statement as the backend's state makes it. */
public record PlannedStatement(
    Command.Explain explain,
    Command.Body source,
    BoundStatement statement,
    Semantics semantics,
    Plan plan,
    Executor executor) {
  static PlannedStatement of(PlanKey key, Dialect dialect, Backend recorder) {
    Backend backend = PlaceholderBackend.withShapes(recorder);
    Semantics session = key.settings().semantics(backend);
    Tokens tokens = key.shape().tokens(session.grammar());
    session.checkUnaffected(tokens.all());
    Command command = Command.parse(tokens);
    Semantics semantics =
        command.body() instanceof Command.Write write ? session.within(write) : session;
    BoundStatement statement =
        BoundStatement.of(
            command.body(), dialect, semantics, backend, key.rules().has(RuleSet.SHARING));
    Plan plan = Planner.plan(statement, semantics, key.maxRows(), key.rules());
    Executor executor =
        new Executor(command.body(), statement, plan, semantics, semantics.clock(tokens.all()));
    return new PlannedStatement(
        command.explain(), command.body(), statement, semantics, plan, executor);
  }
}
