package org.dormer.compat.relay;

import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.netty.handler.ssl.SslContext;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.dormer.evaluator.spill.MemoryBudget;
import org.dormer.proxy.protocol.Tls;
import org.dormer.proxy.relay.Relay;
import org.dormer.proxy.relay.RelaySettings;
import org.dormer.proxy.server.Events;
import org.dormer.proxy.server.ProxyServer;
import org.dormer.proxy.server.QueryReport;
import org.dormer.proxy.server.ServerSettings;
import org.dormer.rewriter.session.Mode;
import org.dormer.rewriter.session.Settings;

/** A relay in this process. Change its fields, and then start it. */
public final class TestRelay implements Events, AutoCloseable {
  List<IpSubnetFilterRule> allowed = List.of();
  int maxConnections = 20;
  Duration handshakeTimeout = Duration.ofSeconds(20);
  int maxStatementBytes = 64 << 20;
  SslContext tls;
  boolean requiresTls;
  RelaySettings.Encryption encryption = RelaySettings.Encryption.LIKE_CLIENT;
  SslContext backendTls;
  MemoryBudget memory = new MemoryBudget(64 << 20);

  private Mode mode = Mode.ALWAYS;
  private long spillLimit = Long.MAX_VALUE;
  private Path spillDir = Path.of("target");

  final BlockingQueue<QueryReport> reports = new LinkedBlockingQueue<>();
  final Semaphore disconnections = new Semaphore(0);
  final AtomicInteger backendFailures = new AtomicInteger();
  final BlockingQueue<Refusal> refusals = new LinkedBlockingQueue<>();
  ProxyServer server;
  private boolean reportsMySql8;
  private boolean pipelining = true;

  public TestRelay reportingMySql8() {
    reportsMySql8 = true;
    return this;
  }

  public TestRelay withMemory(long bytes) {
    memory = new MemoryBudget(bytes);
    return this;
  }

  public TestRelay spilling(MemoryBudget beyond, Path into) {
    memory = beyond;
    spillDir = into;
    return this;
  }

  /** Takes the settings of a driver's connection, and as many clients as its server would. */
  public TestRelay with(Settings settings) {
    mode = settings.mode();
    spillLimit = settings.spillLimit();
    reportsMySql8 = settings.reportsMySql8();
    pipelining = settings.pipelining();
    maxConnections = Integer.MAX_VALUE;
    return spilling(settings.memory(), settings.spillDir());
  }

  /** Returns the port for clients. */
  public int start(int backendPort) throws IOException {
    ServerSettings settings =
        new ServerSettings(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
            allowed,
            maxConnections,
            handshakeTimeout,
            maxStatementBytes,
            tls,
            requiresTls,
            new Settings(mode, memory, spillDir, spillLimit, reportsMySql8, pipelining));
    SslContext toBackend = backendTls == null ? Tls.unverifiedClient() : backendTls;
    server =
        new ProxyServer(
            settings,
            new Relay(new RelaySettings("127.0.0.1", backendPort, encryption, toBackend)),
            this);
    return port();
  }

  public int port() {
    return server.address().getPort();
  }

  @Override
  public void emulated(QueryReport report) {
    reports.add(report);
  }

  @Override
  public void refused(Refusal reason) {
    refusals.add(reason);
  }

  @Override
  public void disconnected() {
    disconnections.release();
  }

  @Override
  public void backendFailed() {
    backendFailures.incrementAndGet();
  }

  @Override
  public void close() {
    if (server != null) {
      server.close();
    }
  }
}
