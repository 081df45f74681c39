package org.dormer.proxy.relay;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.sql.SQLException;
import java.util.Optional;
import org.dormer.driver.wire.CharacterSet;
import org.dormer.proxy.protocol.Capability;
import org.dormer.proxy.protocol.CommandCode;
import org.dormer.proxy.protocol.ErrPacket;
import org.dormer.proxy.protocol.Greeting;
import org.dormer.proxy.protocol.Login;
import org.dormer.proxy.protocol.OkPacket;
import org.dormer.proxy.protocol.PacketChannel;
import org.dormer.proxy.protocol.PacketParser;
import org.dormer.proxy.relay.RelaySettings.Encryption;
import org.dormer.proxy.server.Client;
import org.dormer.rewriter.backend.Product;
import org.dormer.rewriter.session.mysql8.MySql8Emulation;

/**
 * Lets the backend authenticate the client. Each leg numbers its own packets, since a request for
 * TLS on only one of them shifts its sequence.
 */
final class RelayAuthentication {
  private static final int SWITCH_PLUGIN = 0xfe;
  private static final int MORE_DATA = 1;
  private static final int FOUND_IN_CACHE = 3;
  private static final int NEEDS_PASSWORD = 4;
  private static final String CACHING_SHA2 = "caching_sha2_password";
  private static final String SHA256 = "sha256_password";

  private static final int MOST_ROUNDS = 4;

  private enum Awaited {
    NOTHING,
    LOGIN,
    ANSWER
  }

  private final Client client;
  private final PacketChannel backend;
  private final TlsPolicy policy;

  /** What the backend is waiting for. */
  private Awaited awaited = Awaited.NOTHING;

  /** A login that succeeded. */
  record Outcome(Greeting greeting, Login login, int status, Optional<MySql8Emulation> mySql8) {}

  RelayAuthentication(Client client, PacketChannel backend, TlsPolicy policy) {
    this.client = client;
    this.backend = backend;
    this.policy = policy;
  }

  Outcome logIn() throws IOException, SQLException {
    Greeting greeting = Greeting.parse(receive());
    awaited = Awaited.LOGIN;
    TlsPolicy.Terms terms = policy.terms(client, backend, greeting);
    Encryption encryption = terms.toBackend();
    Optional<MySql8Emulation> mySql8 =
        client.settings().rewriter().mySql8Emulation(new Product("MySQL", greeting.version()));
    Greeting shown = mySql8.isPresent() ? greeting.reporting(MySql8Emulation.VERSION) : greeting;
    byte[] payload = client.greet(shown.offeringTls(terms.offeredToClient()));
    Login login = Login.parse(payload);
    boolean tls =
        encryption == Encryption.ALWAYS
            || (encryption == Encryption.LIKE_CLIENT && client.link().isEncrypted());
    checkLegs(login.plugin(), login.proof(), tls);
    long capabilities =
        (login.capabilities() & Capability.UNDERSTOOD & ~Capability.SSL)
            | (tls ? Capability.SSL : 0);
    payload = Login.withCapabilities(payload, capabilities);
    if (mySql8.isPresent()) {
      payload = Login.withCollation(payload, mySql8.get().loginCollation(login.collation()));
    }
    if (tls) {
      send(Login.tlsRequest(payload));
      policy.startTls(client, backend);
    }
    send(payload);
    return new Outcome(greeting, login, exchangeUntilDone(login.plugin()), mySql8);
  }

  /** Relays a COM_CHANGE_USER, and returns the status after it. */
  int changeUser(Outcome first, byte[] command) throws IOException, SQLException {
    Login login = first.login().changeUser(command);
    checkLegs(login.plugin(), login.proof(), backend.isEncrypted());
    Optional<MySql8Emulation> mySql8 = first.mySql8();
    backend.request(
        mySql8.isPresent()
            ? login.changeUserWithCollation(command, mySql8.get().loginCollation(login.collation()))
            : command);
    try {
      return exchangeUntilDone(login.plugin());
    } finally {
      abandon();
    }
  }

  private int exchangeUntilDone(String firstPlugin) throws IOException, SQLException {
    PacketChannel front = client.link();
    String plugin = firstPlugin;
    while (true) {
      byte[] challenge = receive();
      int kind = (int) new PacketParser(challenge).integer(1);
      if (kind == OkPacket.HEADER) {
        front.write(challenge);
        return OkPacket.status(challenge, client.replies().capabilities());
      } else if (kind == SWITCH_PLUGIN) {
        plugin = new String(new PacketParser(challenge).skip(1).terminated(), UTF_8);
      }
      int verdict =
          plugin.equals(CACHING_SHA2) && kind == MORE_DATA && challenge.length == 2
              ? challenge[1]
              : 0;
      if (verdict == FOUND_IN_CACHE) {
        front.write(challenge);
        continue;
      }
      awaited = Awaited.ANSWER;
      if (verdict == NEEDS_PASSWORD && front.isEncrypted() != backend.isEncrypted()) {
        throw unequalLegs(plugin);
      }
      front.write(challenge);
      front.flush();
      byte[] answer = front.read();
      checkLegs(plugin, answer, backend.isEncrypted());
      send(answer);
    }
  }

  /** The SHA-2 plugins send a password in the clear over TLS, and under RSA otherwise. */
  private void checkLegs(String plugin, byte[] proof, boolean backendTls) throws SQLException {
    boolean noPassword = proof.length == 0 || (proof.length == 1 && proof[0] == 0);
    if (plugin.equals(SHA256) && !noPassword && client.link().isEncrypted() != backendTls) {
      throw unequalLegs(plugin);
    }
  }

  private static SQLException unequalLegs(String plugin) {
    return new SQLException(
        plugin + " needs TLS on both sides of the proxy or on neither, but only one has it",
        "08004",
        1251);
  }

  /**
   * Ends a handshake that the client has left, as a wrong login. One that is cut short would count
   * toward {@code max_connect_errors}, after which the backend blocks the proxy's host.
   */
  void abandon() {
    try {
      for (int round = 0; awaited != Awaited.NOTHING && round < MOST_ROUNDS; round++) {
        send(awaited == Awaited.LOGIN ? Login.ofNobody(0) : new byte[0]);
        byte[] reply = backend.read();
        if (new PacketParser(reply).integer(1) == OkPacket.HEADER) {
          backend.request(CommandCode.QUIT.begin().toBytes());
        } else if (!ErrPacket.is(reply)) {
          awaited = Awaited.ANSWER;
        }
      }
    } catch (IOException e) {
      backend.close();
    }
  }

  private void send(byte[] payload) throws IOException {
    awaited = Awaited.NOTHING;
    backend.write(payload);
    backend.flush();
  }

  private byte[] receive() throws IOException, SQLException {
    byte[] payload;
    try {
      payload = backend.read();
    } catch (IOException e) {
      throw Dialer.failure(client, "it left during the login");
    }
    if (ErrPacket.is(payload)) {
      // Nothing is lost either way, so the message reaches the client in the backend's own bytes.
      client.replies().sendTextIn(CharacterSet.UTF8MB4);
      throw ErrPacket.parse(payload, CharacterSet.UTF8MB4);
    }
    return payload;
  }
}
