package org.dormer.cli.query;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.sql.SQLException;
import org.dormer.cli.output.TerminalText;

/** Ends a command with a message, unless that is empty, and an exit status. */
final class CommandFailure extends Exception {
  static final int STATEMENT = 1;
  static final int USAGE = 2;
  static final int CONNECTION = 3;

  /** As the shell reports a program that SIGINT or SIGPIPE has ended. */
  static final int INTERRUPTED = 130;

  static final int BROKEN_PIPE = 141;

  private static final long serialVersionUID = 1;

  private final int status;

  CommandFailure(int status, String message) {
    super(message);
    this.status = status;
  }

  static CommandFailure reading(Object source, IOException cause) {
    String reason =
        cause instanceof NoSuchFileException
            ? "No such file"
            : cause instanceof AccessDeniedException ? "Permission denied" : cause.getMessage();
    return new CommandFailure(USAGE, "Cannot read " + source + ": " + reason + ".");
  }

  /** A reader that has seen enough, as {@code head} has, is no cause for a message. */
  static CommandFailure writing(IOException cause) {
    return "Broken pipe".equals(cause.getMessage())
        ? new CommandFailure(BROKEN_PIPE, "")
        : new CommandFailure(STATEMENT, "Cannot write the output: " + cause.getMessage() + ".");
  }

  /** The error's text, with its codes. */
  static String describe(SQLException error) {
    String state = error.getSQLState() == null ? "" : "SQLSTATE " + error.getSQLState();
    String code = error.getErrorCode() == 0 ? "" : "code " + error.getErrorCode();
    String codes = state.isEmpty() || code.isEmpty() ? state + code : state + ", " + code;
    return String.valueOf(error.getMessage()).strip() + (codes.isEmpty() ? "" : " [" + codes + "]");
  }

  /** Prints the message, and returns the status. */
  int report(StandardStreams streams) {
    String message = String.valueOf(getMessage());
    if (!message.isEmpty()) {
      streams.err().println("dormer: " + TerminalText.escape(message));
    }
    return status;
  }
}
