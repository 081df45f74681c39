package org.dormer.proxy.config;

import io.netty.handler.ipfilter.IpSubnetFilterRule;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.dormer.proxy.gateway.Account;
import org.dormer.proxy.relay.RelaySettings.Encryption;
import org.dormer.rewriter.session.Mode;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code dormer proxy}, each valid by itself. {@link Configuration} joins them. */
public final class ProxyOptions {
  @Option(names = "--config", paramLabel = "FILE", description = "Read settings from this file.")
  @Nullable Path config;

  @Option(
      names = "--backend",
      paramLabel = "URL",
      converter = OptionConverters.Url.class,
      description = "mysql://HOST:PORT for a relay, or a JDBC URL for a gateway. Required.")
  @Nullable BackendUrl backend;

  @Option(
      names = "--listen",
      paramLabel = "HOST:PORT",
      converter = OptionConverters.Address.class,
      description = "Where clients connect (127.0.0.1:3307).")
  InetSocketAddress listen = new OptionConverters.Address().convert("127.0.0.1:3307");

  @Option(
      names = "--allow",
      paramLabel = "NETWORK",
      split = ",",
      converter = OptionConverters.Network.class,
      description = "Admit only these, such as 10.0.0.0/8. Required off loopback.")
  List<IpSubnetFilterRule> allow = new ArrayList<>();

  @Option(
      names = "--monitor",
      paramLabel = "HOST:PORT",
      converter = OptionConverters.Address.class,
      description = "Serve /health and /metrics here (nowhere).")
  @Nullable InetSocketAddress monitor;

  @Option(
      names = "--mode",
      paramLabel = "MODE",
      converter = OptionConverters.WindowMode.class,
      description = "Compute windows where the backend lacks them (auto), always or never.")
  @Nullable Mode mode;

  @Option(
      names = "--memory",
      paramLabel = "SIZE",
      converter = OptionConverters.Size.class,
      description = "Memory for the rows of all queries (a quarter of the heap).")
  @Nullable Long memory;

  @Option(
      names = "--spill-dir",
      paramLabel = "DIR",
      converter = OptionConverters.Directory.class,
      description = "Where the other rows go (the temporary directory).")
  @Nullable Path spillDir;

  @Option(
      names = "--spill-limit",
      paramLabel = "SIZE",
      converter = OptionConverters.Size.class,
      description = "The most disk space for one query (all share half of the free room).")
  @Nullable Long spillLimit;

  @Option(
      names = "--report-mysql8",
      paramLabel = "BOOL",
      arity = "0..1",
      fallbackValue = "true",
      converter = OptionConverters.Switch.class,
      description = "Relay: report MySQL 5.x as 8.0, for tools that send OVER to no older server.")
  @Nullable Boolean reportMysql8;

  @Option(
      names = "--pipelining",
      paramLabel = "BOOL",
      arity = "0..1",
      fallbackValue = "true",
      converter = OptionConverters.Switch.class,
      description = "Relay: send the backend several commands in one round trip (true).")
  @Nullable Boolean pipelining;

  @Option(
      names = "--max-connections",
      paramLabel = "N",
      converter = OptionConverters.PositiveInteger.class,
      description = "The most clients at once (1000).")
  int maxConnections = 1000;

  @Option(
      names = "--max-statement-size",
      paramLabel = "SIZE",
      converter = OptionConverters.Size.class,
      description =
          "The largest statement, and a gateway's largest row (64m, or an eighth of the heap if"
              + " that is less).")
  long maxStatementSize = Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 8);

  @Option(
      names = "--handshake-timeout",
      paramLabel = "TIME",
      converter = OptionConverters.Time.class,
      description = "How long a login may take (10s).")
  Duration handshakeTimeout = Duration.ofSeconds(10);

  @Option(
      names = "--drain-timeout",
      paramLabel = "TIME",
      converter = OptionConverters.Time.class,
      description = "How long SIGTERM waits for statements and transactions (30s).")
  Duration drainTimeout = Duration.ofSeconds(30);

  @Option(
      names = "--tls-cert",
      paramLabel = "FILE",
      converter = OptionConverters.File.class,
      description = "The PEM certificate chain for TLS with clients (a self-signed one).")
  @Nullable Path tlsCert;

  @Option(
      names = "--tls-key",
      paramLabel = "FILE",
      converter = OptionConverters.File.class,
      description = "Its PEM private key, in PKCS #8 form.")
  @Nullable Path tlsKey;

  @Option(
      names = "--require-tls",
      paramLabel = "BOOL",
      arity = "0..1",
      fallbackValue = "true",
      converter = OptionConverters.Switch.class,
      description = "Refuse clients that do not use TLS.")
  boolean requireTls;

  @Option(
      names = "--backend-tls",
      paramLabel = "WHEN",
      converter = OptionConverters.TlsMode.class,
      description =
          "Relay: TLS to the backend when the client uses it (like-client), always or never.")
  Encryption backendTls = Encryption.LIKE_CLIENT;

  @Option(
      names = "--backend-ca",
      paramLabel = "FILE",
      converter = OptionConverters.File.class,
      description = "Relay: verify the backend against these PEM certificates.")
  @Nullable Path backendCa;

  @Option(
      names = "--backend-any-name",
      paramLabel = "BOOL",
      arity = "0..1",
      fallbackValue = "true",
      converter = OptionConverters.Switch.class,
      description = "Relay: accept a certificate from --backend-ca that names another host.")
  boolean backendAnyName;

  @Option(
      names = "--user",
      paramLabel = "NAME:HASH",
      split = ",",
      converter = OptionConverters.User.class,
      description = "Gateway: who may log in. Required. See dormer hash-password.")
  List<Account> users = new ArrayList<>();

  @Option(
      names = "--backend-user",
      paramLabel = "NAME",
      description = "Gateway: its account in the database.")
  @Nullable String backendUser;

  @Option(
      names = "--backend-password",
      paramLabel = "TEXT",
      description = "Gateway: that account's password. Arguments are public, so prefer the file.")
  @Nullable String backendPassword;

  @Option(
      names = "--driver-jar",
      paramLabel = "FILE",
      split = ",",
      converter = OptionConverters.File.class,
      description = "Gateway: a JDBC driver, beside those in the folder 'drivers'.")
  List<Path> driverJars = new ArrayList<>();

  @Option(
      names = "--pool-size",
      paramLabel = "N",
      converter = OptionConverters.PositiveInteger.class,
      description = "Gateway: the most database connections, one for each client (100).")
  int poolSize = 100;
}
