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
 * A prepared statement that Dormer runs. A placeholder on the backend gives it an id that no other
 * statement has, and makes it count toward {@code max_prepared_stmt_count}.
 */
final class WindowStatement implements EmulatedStatement {
  private static final byte[] PLACEHOLDER = "DO 0".getBytes(US_ASCII);

  private final Route route;
  private final RelayExecutor executor;
  private final Upstream upstream;
  private final List<Column> columns;
  private final String sql;
  private final ParseSettings settings;
  private final BackendReply.Statement placeholder;

  WindowStatement(
      byte[] text, Route route, RelayChannel channel, RelayExecutor executor, Upstream upstream)
      throws SQLException {
    PreparedStatements.checkParameterCount(parameterCount(route));
    this.route = route;
    this.executor = executor;
    this.upstream = upstream;
    columns = route instanceof WindowQuery query ? query.describe(channel.backend()) : List.of();
    sql = channel.sessionSettings().statements().decode(text);
    settings = channel.sessionSettings().settings();
    placeholder = BackendReply.prepare(PLACEHOLDER, upstream);
  }

  static int parameterCount(Route route) {
    return route instanceof WindowQuery query
        ? query.parameterCount()
        : ((WindowWrite) route).parameterCount();
  }

  int id() {
    return placeholder.id();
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
    try (RelayChannel channel = executor.channel(parameters)) {
      channel.sessionSettings().applyPrepared(settings, sql);
      return executor.run(route, channel, 0);
    }
  }

  @Override
  public void close() {
    BackendReply.close(placeholder, upstream);
  }
}
