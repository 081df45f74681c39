package org.dormer.cli.query;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.dormer.driver.ScriptSource;
import org.dormer.rewriter.syntax.Script;
import org.jspecify.annotations.Nullable;

/** Runs the statements of several sources in order, and applies the policy for errors. */
record ScriptRunner(
    Connection connection, StatementRunner runner, Progress progress, CancelOnSignal interruption) {
  /** What becomes of the other statements when one fails. */
  enum OnError {
    STOP,
    CONTINUE,
    /** Stop, and undo the earlier ones. */
    ROLL_BACK
  }

  /** Returns whether all statements have succeeded. */
  boolean run(List<SqlSource> sources, OnError onError) throws CommandFailure, SQLException {
    if (onError != OnError.ROLL_BACK) {
      return runAll(sources, onError);
    }
    connection.setAutoCommit(false);
    boolean succeeded = false;
    try {
      succeeded = runAll(sources, onError) && !interruption.happened();
      return succeeded;
    } finally {
      if (succeeded) {
        connection.commit();
      } else if (!connection.isClosed()) {
        connection.rollback();
      }
    }
  }

  private boolean runAll(List<SqlSource> sources, OnError onError)
      throws CommandFailure, SQLException {
    boolean succeeded = true;
    for (SqlSource source : sources) {
      Script script = connection.unwrap(ScriptSource.class).script(source.text());
      for (Script.Statement next = next(script, source);
          next != null;
          next = next(script, source)) {
        succeeded &= run(next, source);
        if (!succeeded && (onError != OnError.CONTINUE || connection.isClosed())) {
          return false;
        }
      }
    }
    return succeeded;
  }

  private boolean run(Script.Statement statement, SqlSource source) throws CommandFailure {
    try {
      runner.run(statement.sql());
      return true;
    } catch (IOException e) {
      throw CommandFailure.writing(e);
    } catch (SQLException e) {
      if (interruption.happened()) {
        throw new CommandFailure(CommandFailure.INTERRUPTED, "Cancelled.");
      }
      progress.say(
          "dormer: " + source.name() + ":" + statement.line() + ": " + CommandFailure.describe(e));
      return false;
    }
  }

  private static Script.@Nullable Statement next(Script script, SqlSource source)
      throws CommandFailure {
    try {
      return script.next();
    } catch (CharacterCodingException e) {
      throw new CommandFailure(
          CommandFailure.USAGE,
          source.name()
              + ": The text is not in the expected encoding. Name the right one, as in"
              + " --encoding=windows-1252 or --encoding=UTF-16. Dump blobs with --hex-blob.");
    } catch (IOException e) {
      throw CommandFailure.reading(source.name(), e);
    } catch (SQLException e) {
      throw new CommandFailure(
          CommandFailure.STATEMENT, source.name() + ": " + CommandFailure.describe(e));
    }
  }
}
