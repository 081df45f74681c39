package org.dormer.compat.faults;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Collections;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A TCP forwarder to a test server, whose first connection can be cut or held up. */
final class Forwarder implements AutoCloseable {
  /** Steps in the middle of each piece of the first connection's traffic, either way. */
  final Tripwire traffic = new Tripwire();

  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
  private final int serverPort;

  Forwarder(int serverPort) throws IOException {
    this.serverPort = serverPort;
    start(this::accept);
  }

  int port() {
    return listener.getLocalPort();
  }

  int connections() {
    return sockets.size() / 2;
  }

  private void accept() {
    try {
      for (Tripwire wire = traffic; ; wire = new Tripwire()) {
        join(listener.accept(), new Socket(listener.getInetAddress(), serverPort), wire);
      }
    } catch (IOException closed) {
      // The forwarder has been closed.
    }
  }

  private void join(Socket client, Socket server, Tripwire wire) {
    Collections.addAll(sockets, client, server);
    start(() -> pump(client, server, wire));
    start(() -> pump(server, client, wire));
  }

  private void pump(Socket from, Socket to, Tripwire wire) {
    try (from;
        to) {
      to.setTcpNoDelay(true);
      InputStream in = from.getInputStream();
      OutputStream out = to.getOutputStream();
      byte[] piece = new byte[32 << 10];
      for (int length = in.read(piece); length > 0; length = in.read(piece)) {
        out.write(piece, 0, length / 2);
        wire.step();
        out.write(piece, length / 2, length - length / 2);
      }
    } catch (IOException cut) {
      // Both ends find the connection closed.
    } finally {
      sockets.remove(from);
      sockets.remove(to);
    }
  }

  private static void start(Runnable work) {
    Thread thread = new Thread(work, "forwarder");
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void close() throws IOException {
    listener.close();
    for (Socket socket : sockets) {
      socket.close();
    }
  }
}
