package org.dormer.proxy.relay;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLException;
import org.dormer.proxy.protocol.Capability;
import org.dormer.proxy.protocol.Greeting;
import org.dormer.proxy.protocol.Login;
import org.dormer.proxy.protocol.PacketChannel;
import org.dormer.proxy.relay.RelaySettings.Encryption;
import org.dormer.proxy.server.Client;
import org.dormer.rewriter.dialect.Version;

/**
 * Decides which legs use TLS, so that what a direct connection would have encrypted crosses no
 * network in the clear. Thread-safe.
 */
final class TlsPolicy {
  /** Community builds before this one speak only TLS 1.0 and 1.1, which Java disables. */
  private static final int FIRST_WITH_OPENSSL = 5_07_28;

  private final RelaySettings settings;
  private final Map<String, Boolean> usableByVersion = new ConcurrentHashMap<>();

  /** What holds for one connection. */
  record Terms(boolean offeredToClient, Encryption toBackend) {}

  TlsPolicy(RelaySettings settings) {
    this.settings = settings;
  }

  Terms terms(Client client, PacketChannel backend, Greeting greeting) throws SQLException {
    boolean backendOffers = Capability.has(greeting.capabilities(), Capability.SSL);
    boolean hasCertificate = client.settings().tls() != null;
    Encryption encryption = settings.encryption();
    if (encryption == Encryption.ALWAYS && !backendOffers) {
      throw Dialer.failure(client, "TLS is required, and the backend offers none");
    }
    if (encryption == Encryption.LIKE_CLIENT
        && backendOffers
        && !hasCertificate
        && isLocalWithObsoleteTls(client, backend, greeting.version())) {
      encryption = Encryption.NEVER;
    }
    // Also on loopback: an account may require it, and a balancer may have brought the client.
    boolean offered =
        encryption == Encryption.NEVER
            ? hasCertificate || (backendOffers && !client.isLocal())
            : backendOffers;
    return new Terms(offered, encryption);
  }

  /** Waits for the handshake with the backend, which has been sent the request for it. */
  void startTls(Client client, PacketChannel backend) throws SQLException {
    try {
      handshake(backend);
    } catch (IOException e) {
      throw failure(client, e);
    }
  }

  private static SQLException failure(Client client, IOException cause) {
    return Dialer.failure(
        client, "TLS failed: " + cause.getMessage() + " (see TLS in docs/proxy.md)");
  }

  private void handshake(PacketChannel backend) throws IOException {
    backend.startTls(
        settings.tls().newHandler(backend.channel().alloc(), settings.host(), settings.port()));
  }

  /** A client's own handshake cannot be tried twice, so another connection finds out, once. */
  private boolean isLocalWithObsoleteTls(Client client, PacketChannel backend, String version)
      throws SQLException {
    if (!(backend.channel().remoteAddress() instanceof InetSocketAddress address)
        || !address.getAddress().isLoopbackAddress()
        || version.contains("MariaDB")
        || Version.parse(version) >= FIRST_WITH_OPENSSL) {
      return false;
    }
    Boolean usable = usableByVersion.get(version);
    if (usable == null) {
      usable = probe(client);
      usableByVersion.put(version, usable);
    }
    return !usable;
  }

  private boolean probe(Client client) throws SQLException {
    PacketChannel probe = Dialer.dial(settings, client);
    long timeoutMillis = client.settings().handshakeTimeout().toMillis();
    var deadline =
        probe.channel().eventLoop().schedule(probe::close, timeoutMillis, TimeUnit.MILLISECONDS);
    try {
      Greeting.parse(probe.read());
      probe.write(Login.tlsRequest(Login.ofNobody(Capability.SSL)));
      probe.flush();
      handshake(probe);
      return true;
    } catch (IOException e) {
      if (e.getCause() instanceof SSLException) {
        return false;
      }
      throw failure(client, e);
    } finally {
      deadline.cancel(false);
      probe.dispose();
    }
  }
}
