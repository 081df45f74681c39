package org.dormer.compat.relay;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.Socket;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;

/** One end of a MySQL connection. It frames by itself, and checks every sequence number. */
class Peer implements AutoCloseable {
  static final int LONGEST = 0xffffff;

  private Socket socket;
  int sequence;

  Peer(Socket socket) throws IOException {
    this.socket = socket;
    socket.setTcpNoDelay(true);
    socket.setSoTimeout(30_000);
  }

  byte[] read() throws IOException {
    ByteArrayOutputStream payload = new ByteArrayOutputStream();
    for (int length = LONGEST; length == LONGEST; ) {
      byte[] header = readRaw(4);
      length = (header[0] & 0xff) | (header[1] & 0xff) << 8 | (header[2] & 0xff) << 16;
      assertThat(header[3]).as("sequence number").isEqualTo((byte) sequence++);
      payload.writeBytes(readRaw(length));
    }
    return payload.toByteArray();
  }

  byte[] readCommand() throws IOException {
    sequence = 0;
    return read();
  }

  void write(byte[] payload) throws IOException {
    ByteArrayOutputStream wire = new ByteArrayOutputStream();
    for (int done = 0, length = LONGEST; length == LONGEST; done += length) {
      length = Math.min(LONGEST, payload.length - done);
      wire.writeBytes(
          new byte[] {
            (byte) length, (byte) (length >> 8), (byte) (length >> 16), (byte) sequence++
          });
      wire.write(payload, done, length);
    }
    writeRaw(wire.toByteArray());
  }

  void writeRaw(byte[] bytes) throws IOException {
    socket.getOutputStream().write(bytes);
  }

  void writeCommand(byte[] payload) throws IOException {
    sequence = 0;
    write(payload);
  }

  void startTls(SSLContext context, boolean asClient, String protocol) throws IOException {
    SSLSocket tls =
        (SSLSocket)
            context.getSocketFactory().createSocket(socket, "127.0.0.1", socket.getPort(), true);
    tls.setUseClientMode(asClient);
    tls.setEnabledProtocols(new String[] {protocol});
    tls.startHandshake();
    socket = tls;
  }

  boolean isEncrypted() {
    return socket instanceof SSLSocket;
  }

  /** Waits for the next byte, and says whether the end came instead. */
  boolean isAtEnd() throws IOException {
    return socket.getInputStream().read() < 0;
  }

  private byte[] readRaw(int length) throws IOException {
    byte[] bytes = socket.getInputStream().readNBytes(length);
    if (bytes.length < length) {
      throw new EOFException();
    }
    return bytes;
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
