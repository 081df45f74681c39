package org.dormer.compat.relay;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;

/** Passes connections on to a port, with each byte in a segment of its own. */
final class Splitter implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());

  Splitter(int target) throws IOException {
    new Thread(() -> accept(target)).start();
  }

  int port() {
    return listener.getLocalPort();
  }

  private void accept(int target) {
    try {
      while (true) {
        Socket near = listener.accept();
        Socket far = new Socket(InetAddress.getLoopbackAddress(), target);
        new Thread(() -> copy(near, far)).start();
        new Thread(() -> copy(far, near)).start();
      }
    } catch (IOException closed) {
      // The test is over.
    }
  }

  private static void copy(Socket from, Socket to) {
    try (from;
        to) {
      to.setTcpNoDelay(true);
      InputStream in = new BufferedInputStream(from.getInputStream());
      for (int next; (next = in.read()) >= 0; ) {
        to.getOutputStream().write(next);
      }
    } catch (IOException closed) {
      // The other direction has ended.
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
