package org.dormer.driver.mysql.connector;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.sql.SQLException;
import org.dormer.driver.mysql.Pipeline;
import org.dormer.driver.vendor.Internals;
import org.dormer.driver.wire.PayloadWriter;

/**
 * The streams of a vendor's connection, without compression. A pipeline travels with the next
 * command that the vendor's driver sends, and is read before the driver looks for its own reply. So
 * the driver sees one ordinary command, and keeps track of the session as always.
 *
 * @param writer the driver's object that holds the output stream, in {@code field}
 * @param attributes whether the server expects query attributes
 */
record VendorSocket(
    Object writer, String field, InputStream in, boolean eofDeprecated, boolean attributes) {
  private static final int LONGEST_PACKET = 0xffffff;

  /** Attaches a pipeline to the next command, unless the scope is closed first. */
  Connector.Scope attach(Pipeline pipeline, Runnable onStop) throws SQLException {
    Carrier carrier = new Carrier((OutputStream) Internals.field(writer, field), pipeline, onStop);
    Internals.setField(writer, field, carrier);
    return carrier::detach;
  }

  /** Of this class, since Connector/J's field is. It has no buffer of its own. */
  private final class Carrier extends BufferedOutputStream {
    private final Pipeline pipeline;
    private final Runnable onStop;
    private final ByteArrayOutputStream unsent = new ByteArrayOutputStream();
    private final Pipeline.Link link = new Link();
    private boolean begun;
    private boolean attached = true;

    Carrier(OutputStream socket, Pipeline pipeline, Runnable onStop) {
      super(socket, 1);
      this.pipeline = pipeline;
      this.onStop = onStop;
    }

    void detach() throws SQLException {
      if (attached) {
        attached = false;
        Internals.setField(writer, field, out);
      }
    }

    @Override
    public synchronized void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
      if (!begun) {
        begun = true;
        pipeline.enqueue(link, text -> text.getBytes(UTF_8), attributes);
      }
      unsent.write(bytes, offset, length);
    }

    @Override
    public synchronized void flush() throws IOException {
      if (begun) {
        try {
          detach();
        } catch (SQLException e) {
          throw new IOException(e);
        }
        link.flush();
        pipeline.receive(link, eofDeprecated, onStop);
      }
    }

    private final class Link implements Pipeline.Link {
      @Override
      public void enqueue(byte[] command) {
        unsent.writeBytes(new PayloadWriter().integer(command.length, 4).raw(command).toBytes());
      }

      @Override
      public void flush() throws IOException {
        if (unsent.size() > 0) {
          unsent.writeTo(out);
          unsent.reset();
          out.flush();
        }
      }

      @Override
      public byte[] next() throws IOException {
        byte[] head = read(4);
        int length = (head[0] & 0xff) | (head[1] & 0xff) << 8 | (head[2] & 0xff) << 16;
        byte[] payload = read(length);
        return length < LONGEST_PACKET
            ? payload
            : new PayloadWriter().raw(payload).raw(next()).toBytes();
      }

      private byte[] read(int length) throws IOException {
        byte[] bytes = new byte[length];
        if (in.readNBytes(bytes, 0, length) < length) {
          throw new EOFException("The server has closed the connection");
        }
        return bytes;
      }
    }
  }
}
