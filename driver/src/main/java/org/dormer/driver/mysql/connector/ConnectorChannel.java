package org.dormer.driver.mysql.connector;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;
import org.dormer.driver.mysql.MySqlChannel;
import org.dormer.driver.mysql.Pipeline;
import org.dormer.driver.vendor.Execution;
import org.dormer.driver.wire.ColumnDefinition;
import org.dormer.driver.wire.ReplyReader;
import org.dormer.driver.wire.TextCodec;
import org.dormer.rewriter.backend.Sql;

/** The channel of the JDBC driver: a connection of the vendor's. */
record ConnectorChannel(Connection connection, Connector driver, Execution execution)
    implements MySqlChannel {
  @Override
  public boolean bindsOnServer() throws SQLException {
    Statement caller = execution.caller();
    return caller != null && driver.isServerPrepared(caller);
  }

  @Override
  public Optional<String> inline(Sql statement) throws SQLException {
    try (PreparedStatement bound = driver.prepareOnClient(statement.text())) {
      execution.bind(statement, bound);
      // Preparing scans for JDBC escapes again, which a parameter's value must never undergo.
      return Optional.ofNullable(driver.inline(bound)).filter(text -> text.indexOf('{') < 0);
    }
  }

  @Override
  public Command prepare(Sql statement, boolean cancellable) throws SQLException {
    return open(statement, true, cancellable);
  }

  @Override
  public Command text(Sql statement, boolean cancellable) throws SQLException {
    return open(statement, false, cancellable);
  }

  @Override
  public Optional<Command> textAfter(Pipeline pipeline, Sql statement, boolean cancellable)
      throws SQLException {
    VendorSocket socket = driver.socket().orElse(null);
    if (socket == null) {
      return Optional.empty();
    }
    ConnectorCommand command = open(statement, false, cancellable);
    command.takeAlong(pipeline, socket);
    return Optional.of(command);
  }

  @Override
  public SQLException error(ReplyReader.Failed reply) throws SQLException {
    return driver.error(reply.message(), reply.state(), reply.code());
  }

  private ConnectorCommand open(Sql statement, boolean onServer, boolean cancellable)
      throws SQLException {
    ConnectorCommand command = new ConnectorCommand(connection, driver, execution, cancellable);
    try {
      command.prepare(statement, onServer);
      return command;
    } catch (SQLException | RuntimeException e) {
      try (command) {
        throw e;
      }
    }
  }

  @Override
  public TextCodec codec(ColumnDefinition column) throws SQLException {
    return driver.codec(column);
  }

  @Override
  public SQLException failed(SQLException error) {
    return LostConnection.isCauseOf(error) ? LostConnection.abort(connection, error) : error;
  }
}
