package org.dormer.compat.relay;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import org.dormer.proxy.protocol.Capability;
import org.dormer.proxy.protocol.Greeting;
import org.dormer.proxy.protocol.Login;
import org.dormer.proxy.protocol.OkPacket;
import org.dormer.proxy.protocol.Status;

/** A backend whose part the test plays itself. */
final class MockBackend implements AutoCloseable {
  /** Every capability, known or not. */
  static final Greeting GREETING =
      new Greeting(
          "5.7.44",
          77,
          WireClient.bytes("abcdefghijklmnopqrst"),
          -1,
          45,
          Status.AUTOCOMMIT,
          "mysql_native_password");

  static final byte[] OK = ok(Status.AUTOCOMMIT);

  private final ServerSocket listener;

  /** Both ends of a connection through a relay. */
  record Ends(WireClient client, Peer backend) implements AutoCloseable {
    @Override
    public void close() throws IOException {
      client.close();
      backend.close();
    }
  }

  MockBackend(int port) throws IOException {
    listener = new ServerSocket(port, 0, InetAddress.getLoopbackAddress());
  }

  static byte[] ok(int status) {
    return OkPacket.of(status).toPayload(OkPacket.HEADER, 0);
  }

  int port() {
    return listener.getLocalPort();
  }

  /** Connects a client to the relay, and sends the greeting. */
  Ends greet(int relayPort, Greeting greeting) throws IOException {
    WireClient client = new WireClient(relayPort);
    return new Ends(client, accept(greeting));
  }

  Peer accept(Greeting greeting) throws IOException {
    Peer backend = new Peer(listener.accept());
    backend.write(greeting.toPayload());
    return backend;
  }

  /** Sends the next connection an error in place of a greeting. */
  void refuse(byte[] error) throws IOException {
    try (Peer backend = new Peer(listener.accept())) {
      backend.write(error);
    }
  }

  Ends logIn(int relayPort, long capabilities) throws IOException {
    Ends ends = greet(relayPort, GREETING);
    ends.client.sendLogin("", capabilities, "mysql_native_password", "");
    readLogin(ends.backend);
    ends.backend.write(OK);
    ends.client.authenticate();
    return ends;
  }

  static Login readLogin(Peer backend) throws IOException {
    byte[] login = backend.read();
    if (Capability.has(Login.capabilities(login), Capability.SSL)) {
      backend.startTls(Certificate.LOOPBACK.context(), false, "TLSv1.2");
      login = backend.read();
    }
    return Login.parse(login);
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
