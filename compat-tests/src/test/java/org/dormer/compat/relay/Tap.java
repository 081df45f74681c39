package org.dormer.compat.relay;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Passes one connection on to a port, and records every byte. */
final class Tap implements AutoCloseable {
  /** The packets of each direction, with their headers. */
  record Recording(List<byte[]> fromClient, List<byte[]> fromServer) {}

  private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Future<Recording> recording;

  Tap(int target) throws IOException {
    recording = threads.submit(() -> record(target));
  }

  int port() {
    return listener.getLocalPort();
  }

  /** Waits for the connection to end. */
  Recording recording() throws ExecutionException, InterruptedException {
    return recording.get();
  }

  private Recording record(int target) throws Exception {
    try (Socket near = listener.accept();
        Socket far = new Socket(InetAddress.getLoopbackAddress(), target)) {
      Future<byte[]> replies = threads.submit(() -> copy(far, near));
      return new Recording(packets(copy(near, far)), packets(replies.get()));
    }
  }

  private static byte[] copy(Socket from, Socket to) {
    ByteArrayOutputStream seen = new ByteArrayOutputStream();
    byte[] piece = new byte[64 << 10];
    try {
      to.setTcpNoDelay(true);
      for (int length; (length = from.getInputStream().read(piece)) >= 0; ) {
        seen.write(piece, 0, length);
        to.getOutputStream().write(piece, 0, length);
      }
      to.shutdownOutput();
    } catch (IOException reset) {
      // An end that leaves abruptly has said all that it will.
    }
    return seen.toByteArray();
  }

  private static List<byte[]> packets(byte[] bytes) {
    List<byte[]> packets = new ArrayList<>();
    for (int start = 0, end; start < bytes.length; start = end) {
      int length =
          (bytes[start] & 0xff) | (bytes[start + 1] & 0xff) << 8 | (bytes[start + 2] & 0xff) << 16;
      end = start + 4 + length;
      packets.add(Arrays.copyOfRange(bytes, start, Math.min(end, bytes.length)));
    }
    return packets;
  }

  @Override
  public void close() throws IOException {
    listener.close();
    threads.shutdownNow();
  }
}
