package org.dormer.proxy.relay.upstream;

import io.netty.buffer.ByteBuf;
import java.io.IOException;
import java.net.ProtocolException;
import java.sql.SQLException;
import java.util.function.Function;
import java.util.function.IntPredicate;
import org.dormer.driver.mysql.Pipeline;
import org.dormer.driver.wire.PayloadWriter;
import org.dormer.proxy.protocol.Capability;
import org.dormer.proxy.protocol.CommandCode;
import org.dormer.proxy.protocol.ErrPacket;
import org.dormer.proxy.protocol.OkPacket;
import org.dormer.proxy.protocol.PacketChannel;
import org.dormer.proxy.protocol.Packets;
import org.dormer.proxy.protocol.Status;
import org.dormer.proxy.server.Client;

/**
 * A client's backend connection, once it is logged in. One command of the client's is under way at
 * a time, so what a client sends ahead waits in its link.
 */
public final class Upstream {
  private final Client client;
  private final PacketChannel backend;
  private final ResponseTracker response;
  private final Object pipelineLock = new Object();

  /** How many requests went out together, while any of them may be waiting for a lock. */
  private volatile int pipelined;

  private boolean lost;
  private boolean clientKnows;

  public Upstream(Client client, PacketChannel backend, int status) {
    this.client = client;
    this.backend = backend;
    response = new ResponseTracker(capabilities(), status);
  }

  /** The same on both legs, but for TLS. */
  public long capabilities() {
    return client.replies().capabilities();
  }

  /** The session's flags, as the backend last gave them. */
  public int status() {
    return response.status() & Status.OF_SESSION;
  }

  public void setStatus(int flags) {
    response.setStatus(flags);
  }

  /** Whether the client's next message is part of a file for LOAD DATA LOCAL. */
  public boolean awaitsFile() {
    return response.awaitsFile();
  }

  /** On the event loop, sends a message of the client's as it is, and releases it. */
  public void forward(ByteBuf message) {
    int sequence =
        message.getByte(message.readerIndex() + 3)
            + message.readableBytes() / (Packets.HEADER + Packets.LONGEST);
    if (!response.awaitsFile()) {
      response.expect(CommandCode.of(message), sequence);
    } else if (message.readableBytes() == Packets.HEADER) {
      response.endFile(sequence);
    }
    backend.send(message);
  }

  /** On a worker, sends a command and leaves the reply to the event loop. */
  public void forward(byte[] command) throws SQLException {
    request(command);
    response.expect(CommandCode.of(command), command.length / Packets.LONGEST);
  }

  /**
   * On the event loop, passes on what the backend has sent, unless the client is behind.
   *
   * @return whether the backend is ready for the client's next message
   */
  public boolean advance() throws IOException {
    PacketChannel front = client.link();
    if (!front.channel().isWritable() && front.isOpen()) {
      return false;
    }
    ByteBuf bytes = backend.pollBytes();
    if (bytes.isReadable()) {
      try {
        response.scan(bytes);
        front.send(bytes.retain());
      } finally {
        bytes.release();
      }
    }
    if (lost || !backend.isOpen()) {
      hangUp(front);
      return false;
    }
    return (response.isComplete() || response.awaitsFile()) && backend.channel().isWritable();
  }

  /** An idle client learns of the loss as it would without a proxy: its connection ends. */
  private void hangUp(PacketChannel front) {
    if (!clientKnows && !lost && !response.isComplete()) {
      SQLException error = lose();
      if (response.isBetweenMessages()) {
        ByteBuf message = front.channel().alloc().buffer();
        Packets.frame(client.replies().error(error), response.nextSequence(), message);
        front.send(message);
      }
    }
    if (!clientKnows) {
      clientKnows = true;
      front.closeWhenSent();
    }
  }

  /**
   * On a worker, sends a command and passes on its whole reply, numbered to follow what the client
   * already has.
   *
   * @param flags are added to each status in the reply
   * @return the reply's first message, or its error
   */
  public byte[] exchange(byte[] command, int flags) throws IOException, SQLException {
    forward(command);
    PacketChannel front = client.link();
    byte[] outcome = {};
    PayloadWriter received = new PayloadWriter();
    while (!response.isComplete()) {
      read(received, length -> true);
      byte[] payload = received.toBytes();
      outcome = outcome.length == 0 || ErrPacket.is(payload) ? payload : outcome;
      boolean amended = flags != 0 && response.isOk(payload);
      response.follow(payload, payload.length);
      front.write(
          amended
              ? OkPacket.parse(payload, capabilities())
                  .with(flags)
                  .toPayload(payload[0] & 0xff, capabilities())
              : payload);
      if (response.awaitsFile()) {
        uploadFrom(front);
      }
    }
    return outcome;
  }

  private void uploadFrom(PacketChannel front) throws IOException {
    front.flush();
    byte[] piece;
    do {
      piece = front.read();
      backend.write(piece);
    } while (piece.length > 0);
    backend.flush();
    response.endFile(0);
  }

  /** As {@link PacketChannel#currentWait}, from any thread. */
  public long currentWait() {
    return backend.currentWait();
  }

  /** Closes the connection, from any thread. */
  public void closeSocket() {
    backend.close();
  }

  void request(byte[] command) throws SQLException {
    try {
      backend.request(command);
    } catch (IOException e) {
      throw lose();
    }
  }

  /** Sends a pipeline and a command, and reads up to the command's first row. */
  public BackendReply request(Pipeline pipeline, Function<String, byte[]> encoding, byte[] command)
      throws SQLException {
    Pipeline.Link link = new BackendLink();
    pipelined = pipeline.size() + 1;
    try {
      pipeline.enqueue(link, encoding, false);
      backend.request(command);
      pipeline.receive(link, Capability.has(capabilities(), Capability.DEPRECATE_EOF), () -> {});
      return BackendReply.next(this, false);
    } catch (IOException e) {
      throw lose();
    } finally {
      synchronized (pipelineLock) {
        pipelined = 0;
      }
    }
  }

  /** From any thread, the size of the pipeline that is under way, or zero. */
  public int pipelined() {
    return pipelined;
  }

  /**
   * From any thread, does something if a pipeline is under way. No later command is sent meanwhile.
   */
  public void duringPipeline(Runnable action) {
    synchronized (pipelineLock) {
      if (pipelined > 0) {
        action.run();
      }
    }
  }

  private final class BackendLink implements Pipeline.Link {
    @Override
    public void enqueue(byte[] command) throws IOException {
      backend.enqueue(command);
    }

    @Override
    public void flush() throws IOException {
      backend.flush();
    }

    @Override
    public byte[] next() throws IOException {
      PayloadWriter message = new PayloadWriter();
      backend.read(message, length -> true);
      if (message.size() == 0) {
        throw new ProtocolException("A reply is empty");
      }
      return message.toBytes();
    }
  }

  /** As {@link PacketChannel#read(PayloadWriter, IntPredicate)}. */
  void read(PayloadWriter into, IntPredicate keeps) throws SQLException {
    try {
      backend.read(into, keeps);
    } catch (IOException e) {
      throw lose();
    }
  }

  /** Gives up the connection. The client's ends once it has been sent the returned error. */
  SQLException lose() {
    if (!lost && client.link().isOpen()) {
      client.events().backendFailed();
    }
    lost = true;
    backend.close();
    return lostError();
  }

  public static SQLException lostError() {
    return new SQLException("The proxy lost its connection to the backend", "08S01", 1152);
  }
}
