package org.dormer.rewriter.dialect.mysql;

import java.util.function.Consumer;
import org.dormer.evaluator.spill.Workspace;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.dialect.Attempt;
import org.dormer.rewriter.dialect.Transactions;
import org.dormer.rewriter.dialect.mysql.isolation.Attempts;
import org.dormer.rewriter.dialect.mysql.isolation.IsolationLevel;
import org.dormer.rewriter.dialect.mysql.isolation.SessionState;
import org.dormer.rewriter.dialect.mysql.isolation.SideEffects;
import org.dormer.rewriter.syntax.Command;
import org.dormer.rewriter.syntax.Grammar;

/** Transactions under a session's variables. */
record MySqlTransactions(SessionVariables variables, Grammar grammar) implements Transactions {
  @Override
  public Attempt begin(Work work, Backend backend, Workspace workspace) {
    return Attempts.first(work, session(), backend, workspace);
  }

  @Override
  public boolean readsHarmlessly(Command.Body statement, Backend backend) {
    return SideEffects.areAbsent(statement, session(), backend);
  }

  private SessionState session() {
    return new SessionState(
        grammar,
        variables.autocommit(),
        IsolationLevel.of(variables.isolation()),
        variables.isolationUnknown(),
        variables.maxPacket(),
        variables.server().isMySql8(),
        MySqlFunctions::isBuiltIn,
        MySqlFunctions.VOLATILE);
  }

  @Override
  public Consumer<Backend> readCheck(Command.Write write) {
    return variables.isStrictFor(write) ? StrictMode::check : backend -> {};
  }
}
