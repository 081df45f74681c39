package org.dormer.driver.mysql;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.dormer.driver.wire.ColumnDefinition;
import org.dormer.driver.wire.ReplyReader;
import org.dormer.driver.wire.TextCodec;
import org.dormer.rewriter.backend.Sql;
import org.jspecify.annotations.Nullable;

/**
 * Carries commands to a MySQL server on the caller's connection, with the parameter values of one
 * execution. It decides nothing: {@link MySqlBackend} chooses the protocol and what to retry.
 *
 * <p>One thread uses it at a time, and closes each command before it opens the next.
 */
public interface MySqlChannel {
  /** One statement, from its preparation until the connection is ready for the next. */
  interface Command extends AutoCloseable {
    /** The columns that the server reported as it prepared the statement, if it did just now. */
    Optional<List<ColumnDefinition>> preparedColumns() throws SQLException;

    /** Executes a query, and reads up to its first row. Text arrives without loss. */
    Result query() throws SQLException;

    /** Executes a query for its columns alone. */
    List<ColumnDefinition> describe() throws SQLException;

    /** Executes a statement of Dormer's own that has no rows. */
    void execute() throws SQLException;

    /** Executes the caller's write, passes on its keys and warnings, and returns its count. */
    long write() throws SQLException;

    /** Passes on the warnings of a query whose rows have all been read, and says if it had any. */
    boolean reportWarnings() throws SQLException;

    /** Discards any rows that are left. */
    @Override
    void close() throws SQLException;
  }

  /** A result set, whose rows are in the binary or the text protocol. */
  record Result(List<ColumnDefinition> columns, boolean binary, RowPackets rows) {}

  interface RowPackets {
    /** An array that starts with the next row, valid until the next call; null after the last. */
    byte @Nullable [] next() throws SQLException;
  }

  /** Whether the caller sends parameters apart from the text, and not as literals in it. */
  boolean bindsOnServer() throws SQLException;

  /** The statement with a literal for each parameter; empty if a string cannot hold them. */
  Optional<String> inline(Sql statement) throws SQLException;

  /** Sends COM_STMT_PREPARE. The command binds its parameters on the server. */
  Command prepare(Sql statement, boolean cancellable) throws SQLException;

  /** A command for COM_QUERY, with a literal for each parameter. */
  Command text(Sql statement, boolean cancellable) throws SQLException;

  /**
   * Like {@link #text}, for a command that takes a pipeline along when it is executed. Empty if
   * this connection cannot do that now.
   */
  Optional<Command> textAfter(Pipeline pipeline, Sql statement, boolean cancellable)
      throws SQLException;

  /** The exception for an error in a pipeline. */
  SQLException error(ReplyReader.Failed reply) throws SQLException;

  /** The character set of a column's values. */
  TextCodec codec(ColumnDefinition column) throws SQLException;

  /** Is told of each error that ends a call, and returns the one to report. */
  default SQLException failed(SQLException error) {
    return error;
  }
}
