package org.dormer.compat.overlap;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Arrays;
import org.dormer.compat.Server;

/** A line to a MySQL server, on which each command passes a gate. It does not carry TLS. */
final class GatedLine implements AutoCloseable {
  private static final int HEADER = 4;

  final Gate gate = new Gate();
  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());

  private interface Transfer {
    void run() throws IOException;
  }

  GatedLine(Server server) throws IOException {
    server.require();
    start(
        () -> {
          while (true) {
            join(listener.accept(), new Socket(listener.getInetAddress(), server.port()));
          }
        });
  }

  int port() {
    return listener.getLocalPort();
  }

  private void join(Socket client, Socket server) throws IOException {
    client.setTcpNoDelay(true);
    server.setTcpNoDelay(true);
    start(
        () -> {
          try (client) {
            server.getInputStream().transferTo(client.getOutputStream());
          }
        });
    start(
        () -> {
          try (server) {
            forward(client.getInputStream(), server);
          }
        });
  }

  private void forward(InputStream in, Socket server) throws IOException {
    for (byte[] head = in.readNBytes(HEADER); head.length == HEADER; head = in.readNBytes(HEADER)) {
      int length = (head[0] & 0xff) | (head[1] & 0xff) << 8 | (head[2] & 0xff) << 16;
      byte[] packet = Arrays.copyOf(head, HEADER + length);
      in.readNBytes(packet, HEADER, length);
      if (head[3] == 0) {
        gate.pass();
      }
      server.getOutputStream().write(packet);
    }
  }

  private static void start(Transfer transfer) {
    Thread thread =
        new Thread(
            () -> {
              try {
                transfer.run();
              } catch (IOException closed) {
                // The side that still needed it reports that.
              }
            },
            "gated line");
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
