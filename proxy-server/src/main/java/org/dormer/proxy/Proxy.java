package org.dormer.proxy;

import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;
import org.dormer.proxy.config.BackendUrl;
import org.dormer.proxy.config.Configuration;
import org.dormer.proxy.gateway.Gateway;
import org.dormer.proxy.gateway.database.Database;
import org.dormer.proxy.monitor.Metrics;
import org.dormer.proxy.monitor.Monitor;
import org.dormer.proxy.relay.Relay;
import org.dormer.proxy.server.Client;
import org.dormer.proxy.server.Events;
import org.dormer.proxy.server.Handler;
import org.dormer.proxy.server.ProxyServer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running proxy: its server, its backend and its monitor. */
public final class Proxy implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Proxy.class);

  /** Some drivers quote their URL in an error, and it may hold password=… or //user:…@host. */
  private static final String PASSWORD_IN_URL =
      "(?i)(?<=password=|pwd=)[^;&\"]*|(?<=//[^/:\\s]{1,256}:)[^/@\\s]*(?=@)";

  private final Configuration configuration;
  private final Deque<Runnable> closers = new ArrayDeque<>();
  private final CountDownLatch closed = new CountDownLatch(1);
  private final ProxyServer server;
  private @Nullable Monitor monitor;

  public Proxy(Configuration configuration) throws IOException, SQLException {
    this.configuration = configuration;
    InetSocketAddress monitored = configuration.monitor();
    Metrics metrics =
        monitored == null ? null : new Metrics(configuration.server().rewriter().memory());
    try {
      server =
          new ProxyServer(
              configuration.server(), handlers(), metrics == null ? new Events() {} : metrics);
      closers.push(server::close);
      if (monitored != null && metrics != null) {
        monitor = new Monitor(monitored, metrics, server::isDraining);
        closers.push(monitor::close);
      }
    } catch (IOException e) {
      closers.forEach(Runnable::run);
      throw e;
    }
  }

  private Function<Client, Handler> handlers() throws SQLException {
    if (configuration.backend() instanceof BackendUrl.MySql url) {
      return new Relay(configuration.relay(url));
    }
    Database.Source source = configuration.database((BackendUrl.Jdbc) configuration.backend());
    try {
      Database database = new Database(source, configuration.server().rewriter());
      closers.push(database::close);
      return new Gateway(database, configuration.users());
    } catch (SQLException e) {
      // The driver's own advice is for programs that embed it.
      String cause =
          String.valueOf(e.getMessage())
              .replaceFirst("Put the vendor's driver .*", "Name one with --driver-jar.")
              .replaceAll(PASSWORD_IN_URL, "***");
      throw new SQLException("Cannot open the database: " + cause, e);
    }
  }

  InetSocketAddress address() {
    return server.address();
  }

  public void announce() {
    if (monitor != null) {
      LOG.info("Health and metrics on {}", NetUtil.toSocketAddressString(monitor.address()));
    }
    LOG.info(
        "Listening on {} as {}", NetUtil.toSocketAddressString(address()), configuration.backend());
  }

  public void awaitClosed() throws InterruptedException {
    closed.await();
  }

  /** Drains first, during which the monitor goes on answering. */
  @Override
  public void close() {
    LOG.info("Draining for up to {} ms", configuration.drainTimeout().toMillis());
    server.drain(configuration.drainTimeout());
    closers.forEach(Runnable::run);
    LOG.info("Stopped");
    closed.countDown();
  }
}
