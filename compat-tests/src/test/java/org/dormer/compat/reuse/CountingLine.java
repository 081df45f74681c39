package org.dormer.compat.reuse;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.atomic.AtomicInteger;

/** A line to a MySQL server that counts the client's writes which ask for a reply. */
public final class CountingLine implements AutoCloseable {
  private static final int HEADER = 4;
  private static final int COM_STMT_CLOSE = 0x19;

  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final AtomicInteger trips = new AtomicInteger();

  private interface Transfer {
    void run() throws IOException;
  }

  public CountingLine(int serverPort) throws IOException {
    start(
        () -> {
          while (true) {
            join(listener.accept(), new Socket(listener.getInetAddress(), serverPort));
          }
        });
  }

  public int port() {
    return listener.getLocalPort();
  }

  /** The round trips since the last call. */
  public int takeTrips() {
    return trips.getAndSet(0);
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
            byte[] piece = new byte[64 << 10];
            for (int length; (length = client.getInputStream().read(piece)) > 0; ) {
              trips.addAndGet(asksForReply(piece, length) ? 1 : 0);
              server.getOutputStream().write(piece, 0, length);
            }
          }
        });
  }

  private static boolean asksForReply(byte[] packets, int length) {
    for (int at = 0; at + HEADER < length; at += HEADER + packets[at]) {
      if (packets[at + HEADER] != COM_STMT_CLOSE) {
        return true;
      }
    }
    return false;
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
            "counting line");
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
