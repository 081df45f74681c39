package org.dormer.proxy.relay.emulation;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.sql.SQLException;
import java.util.List;
import org.dormer.proxy.protocol.EmulatedStatement;
import org.dormer.proxy.protocol.Parameter;
import org.dormer.proxy.protocol.PreparedStatements;
import org.dormer.proxy.protocol.Reply;
import org.dormer.proxy.relay.upstream.BackendReply;
import org.dormer.proxy.relay.upstream.Upstream;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.dialect.mysql.ParseSettings;
import org.dormer.rewriter.session.Route;
import org.dormer.rewriter.session.WindowQuery;
import org.dormer.rewriter.session.WindowWrite;

/**
 * A prepared statement that Dormer runs. A stand-in on the backend gives it an id that no other
 * statement has, and makes it count toward {@code max_prepared_stmt_count}.
 */
final class WindowStatement implements EmulatedStatement {
  private static final byte[] STAND_IN = "DO 0".getBytes(US_ASCII);

  private final Route route;
  private final RelayExecutor runner;
  private final Upstream upstream;
  private final List<Column> columns;
  private final String sql;
  private final ParseSettings settings;
  private final BackendReply.Statement standIn;

  WindowStatement(
      byte[] text, Route route, RelayChannel channel, RelayExecutor runner, Upstream upstream)
      throws SQLException {
    PreparedStatements.checkParameterCount(parameterCount(route));
    this.route = route;
    this.runner = runner;
    this.upstream = upstream;
    columns = route instanceof WindowQuery query ? query.describe(channel.backend()) : List.of();
    sql = channel.environment().statements().decode(text);
    settings = channel.environment().settings();
    standIn = BackendReply.prepare(STAND_IN, upstream);
  }

  static int parameterCount(Route route) {
    return route instanceof WindowQuery query
        ? query.parameterCount()
        : ((WindowWrite) route).parameterCount();
  }

  int id() {
    return standIn.id();
  }

  @Override
  public int parameterCount() {
    return parameterCount(route);
  }

  @Override
  public List<Column> columns() {
    return columns;
  }

  @Override
  public Reply execute(List<Parameter> parameters) throws SQLException {
    try (RelayChannel channel = runner.channel(parameters)) {
      channel.environment().revisit(settings, sql);
      return runner.run(route, channel, 0);
    }
  }

  @Override
  public void close() {
    BackendReply.close(standIn, upstream);
  }
}
