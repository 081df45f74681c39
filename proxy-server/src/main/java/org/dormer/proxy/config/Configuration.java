package org.dormer.proxy.config;

import io.netty.handler.ssl.SslContext;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import javax.net.ssl.SSLException;
import org.dormer.driver.Options;
import org.dormer.proxy.gateway.Account;
import org.dormer.proxy.gateway.database.Database;
import org.dormer.proxy.protocol.Tls;
import org.dormer.proxy.relay.RelaySettings;
import org.dormer.proxy.server.ServerSettings;
import org.dormer.rewriter.session.Settings;
import org.jspecify.annotations.Nullable;

/** The options, checked against each other. A mistake is an IllegalArgumentException. */
public final class Configuration {
  private static final List<String> RELAY_ONLY =
      List.of("--backend-tls", "--backend-ca", "--backend-any-name", "--report-mysql8");
  private static final List<String> GATEWAY_ONLY =
      List.of("--user", "--backend-user", "--backend-password", "--driver-jar", "--pool-size");

  private final ProxyOptions options;
  private final BackendUrl backend;
  private final ServerSettings server;

  /** {@code given} names the options that were set. */
  public Configuration(ProxyOptions options, Set<String> given) {
    this.options = options;
    if (options.backend == null) {
      throw new IllegalArgumentException("Missing required option --backend.");
    }
    backend = options.backend;
    check(given);
    server =
        new ServerSettings(
            options.listen,
            options.allow,
            options.maxConnections,
            options.handshakeTimeout,
            (int) options.maxStatementSize,
            serverTls(),
            options.requireTls,
            rewriter());
  }

  private void check(Set<String> given) {
    boolean gateway = backend instanceof BackendUrl.Jdbc;
    // An ignored --user or --backend-tls would promise a protection that is not there.
    for (String option : gateway ? RELAY_ONLY : GATEWAY_ONLY) {
      require(!given.contains(option), option + " does not apply to " + backend + ".");
    }
    require(
        !gateway || !options.users.isEmpty(),
        "A gateway needs at least one --user NAME:HASH. Make the hash with dormer hash-password.");
    require(
        options.users.stream().map(Account::name).distinct().count() == options.users.size(),
        "--user names someone twice.");
    require(
        options.listen.getAddress().isLoopbackAddress() || !options.allow.isEmpty(),
        "--listen on an address other than loopback needs --allow with the clients' networks.");
    require(
        (options.tlsCert == null) == (options.tlsKey == null),
        "--tls-cert and --tls-key need each other.");
    require(!options.requireTls || options.tlsCert != null, "--require-tls needs --tls-cert.");
    require(
        !options.backendAnyName || options.backendCa != null,
        "--backend-any-name needs --backend-ca.");
    require(
        options.maxStatementSize >= 1024
            && options.maxStatementSize <= ServerSettings.LARGEST_STATEMENT,
        "--max-statement-size must be from 1k to 1g.");
    require(options.memory == null || options.memory > 0, "--memory must be above zero.");
    require(!options.handshakeTimeout.isZero(), "--handshake-timeout must be above zero.");
  }

  private static void require(boolean met, String otherwise) {
    if (!met) {
      throw new IllegalArgumentException(otherwise);
    }
  }

  public BackendUrl backend() {
    return backend;
  }

  public ServerSettings server() {
    return server;
  }

  public @Nullable InetSocketAddress monitor() {
    return options.monitor;
  }

  public Duration drainTimeout() {
    return options.drainTimeout;
  }

  public List<Account> users() {
    return options.users;
  }

  public RelaySettings relay(BackendUrl.MySql url) {
    // A client that can verify the relay must be able to rely on the rest of the way.
    boolean verifies =
        options.backendCa != null
            || options.tlsCert != null
            || options.backendTls == RelaySettings.Encryption.ALWAYS;
    try {
      SslContext tls =
          verifies
              ? Tls.client(options.backendCa, !options.backendAnyName)
              : Tls.unverifiedClient();
      return new RelaySettings(url.host(), url.port(), options.backendTls, tls);
    } catch (SSLException | IllegalArgumentException e) {
      throw new IllegalArgumentException("--backend-ca: " + e.getMessage(), e);
    }
  }

  public Database.Source database(BackendUrl.Jdbc url) {
    Properties properties = driverProperties();
    put(properties, "user", options.backendUser);
    put(properties, "password", options.backendPassword);
    return new Database.Source(
        url.url(), properties, options.driverJars, options.poolSize, server.maxStatementBytes());
  }

  private @Nullable SslContext serverTls() {
    Path certificate = options.tlsCert;
    Path key = options.tlsKey;
    try {
      return certificate == null || key == null ? null : Tls.server(certificate, key);
    } catch (SSLException | IllegalArgumentException e) {
      throw new IllegalArgumentException("--tls-cert or --tls-key: " + e.getMessage(), e);
    }
  }

  private Settings rewriter() {
    String url = backend instanceof BackendUrl.Jdbc jdbc ? jdbc.url() : "";
    try {
      return Options.parse(url, driverProperties(), System.getProperties()).settings();
    } catch (SQLException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }

  private Properties driverProperties() {
    Properties properties = new Properties();
    put(properties, "dormer.mode", options.mode);
    put(properties, "dormer.memory", options.memory);
    put(properties, "dormer.spillDir", options.spillDir);
    put(properties, "dormer.spillLimit", options.spillLimit);
    put(properties, "dormer.reportMysql8", options.reportMysql8);
    put(properties, "dormer.pipelining", options.pipelining);
    return properties;
  }

  private static void put(Properties properties, String name, @Nullable Object value) {
    if (value != null) {
      properties.setProperty(name, value.toString());
    }
  }
}
