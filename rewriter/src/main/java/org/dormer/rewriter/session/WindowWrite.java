package org.dormer.rewriter.session;

import java.sql.SQLException;
import org.dormer.evaluator.spill.Workspace;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.bind.BoundStatement;
import org.dormer.rewriter.session.cache.PlannedStatement;
import org.dormer.rewriter.syntax.Command;

/** A statement that returns no rows, and that Dormer runs. It can be executed many times. */
public final class WindowWrite implements Route {
  private final InterceptedStatement statement;
  private long bytesSpilled;

  WindowWrite(InterceptedStatement statement) {
    this.statement = statement;
  }

  public int parameterCount() {
    return statement.parameterCount();
  }

  /** Of the last execution that succeeded. */
  public long bytesSpilled() {
    return bytesSpilled;
  }

  /**
   * Makes all of the change or none of it, through one or more calls of {@link Backend#write}.
   *
   * @param checkpoint is run often; to stop the work, it throws a {@link BackendException}
   * @return the update count
   */
  public long execute(Backend backend, Runnable checkpoint) throws SQLException {
    statement.beforePlanning(backend);
    return statement.withPlan(
        backend,
        Long.MAX_VALUE,
        (prepared, target) -> target.inOneSnapshot(() -> run(prepared, target, checkpoint)));
  }

  private long run(PlannedStatement prepared, Backend backend, Runnable checkpoint) {
    try (Workspace workspace = statement.workspace(checkpoint)) {
      if (prepared.statement() instanceof BoundStatement.Write write
          && write.command().verb() == Command.Verb.CREATE_TABLE) {
        statement.plans().noteSchemaChange();
      }
      long count = prepared.executor().write(backend, workspace);
      bytesSpilled = workspace.bytesSpilled();
      return count;
    }
  }
}
