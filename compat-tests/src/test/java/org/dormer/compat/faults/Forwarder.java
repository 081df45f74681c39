package org.dormer.compat.faults;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Collections;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;

/** A TCP forwarder to a test server, whose first connection can be cut or held up. */
final class Forwarder implements AutoCloseable {
  /** Steps in the middle of each piece of the first connection's traffic, either way. */
  final Tripwire traffic = new Tripwire();

  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
  private final int serverPort;

  private volatile CountDownLatch held = new CountDownLatch(0);
  private volatile UnaryOperator<String> rewriting = text -> text;
  private volatile int bytesPerMilli = Integer.MAX_VALUE;

  Forwarder(int serverPort) throws IOException {
    this.serverPort = serverPort;
    start(this::accept);
  }

  int port() {
    return listener.getLocalPort();
  }

  /** From now on, puts a shorter text in the place of another, on every connection. */
  void replace(String sent, String received) {
    rewriting = text -> text.replace(sent, padded(received, sent));
  }

  void replaceOnce(String sent, String received) {
    rewriting =
        text -> {
          if (text.contains(sent)) {
            rewriting = UnaryOperator.identity();
          }
          return text.replace(sent, padded(received, sent));
        };
  }

  /** From now on, each greeting names another version, of as many characters. */
  void greetAs(String version, String claimed) {
    rewriting =
        text -> text.startsWith("\0\n" + version, 3) ? text.replace(version, claimed) : text;
  }

  private static String padded(String text, String model) {
    return text + " ".repeat(model.length() - text.length());
  }

  /** From now on, each connection carries no more than this either way. */
  void limitTo(int kilobytesPerSecond) {
    bytesPerMilli = kilobytesPerSecond;
  }

  /** Leaves the open connections as they are, and refuses new ones. */
  void stopListening() throws IOException {
    listener.close();
  }

  /** New connections are accepted, and hear nothing until they are released. */
  void holdNewConnections(CountDownLatch release) {
    held = release;
  }

  int connections() {
    return sockets.size() / 2;
  }

  private void accept() {
    try {
      for (Tripwire wire = traffic; ; wire = new Tripwire()) {
        Socket client = listener.accept();
        held.await();
        join(client, new Socket(listener.getInetAddress(), serverPort), wire);
      }
    } catch (IOException | InterruptedException closed) {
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
        byte[] bytes =
            rewriting.apply(new String(piece, 0, length, ISO_8859_1)).getBytes(ISO_8859_1);
        out.write(bytes, 0, length / 2);
        wire.step();
        TimeUnit.MILLISECONDS.sleep(length / bytesPerMilli);
        out.write(bytes, length / 2, length - length / 2);
      }
    } catch (IOException | InterruptedException cut) {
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
