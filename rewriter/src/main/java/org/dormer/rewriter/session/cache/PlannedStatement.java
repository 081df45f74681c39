package org.dormer.rewriter.session.cache;

import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.bind.BoundStatement;
import org.dormer.rewriter.dialect.Dialect;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.plan.Plan;
import org.dormer.rewriter.syntax.Command;
import org.dormer.rewriter.syntax.Tokens;

/** A statement as the backend's state makes it. */
public record PlannedStatement(
    Command.Explain explain, BoundStatement statement, Semantics semantics, Plan plan) {
  static PlannedStatement of(Request request, Semantics session, Dialect dialect, Backend backend) {
    Tokens tokens = request.literals().liftFrom(new Tokens(request.sql(), session.grammar()));
    session.checkUnaffected(tokens.all());
    Command command = Command.parse(tokens);
    Semantics semantics =
        command.body() instanceof Command.Write write ? session.within(write) : session;
    BoundStatement statement = BoundStatement.of(command.body(), dialect, semantics, backend);
    Plan plan =
        new Plan(
            command.body(), statement, semantics, semantics.clock(tokens.all()), request.maxRows());
    return new PlannedStatement(command.explain(), statement, semantics, plan);
  }
}
