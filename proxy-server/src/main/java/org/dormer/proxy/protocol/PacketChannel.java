package org.dormer.proxy.protocol;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.concurrent.Future;
import java.io.EOFException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketAddress;
import java.util.function.IntPredicate;
import org.dormer.driver.wire.PayloadWriter;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One connection, to a client or to a server. It has one user at a time: either its event loop,
 * which polls and sends bytes as they are, or a worker, which reads and writes payloads and may
 * wait. Both ways, it holds a bounded number of bytes beyond the message at hand.
 */
@SuppressWarnings("FutureReturnValueIgnored")
public final class PacketChannel extends ChannelInboundHandlerAdapter {
  private static final Logger LOG = LoggerFactory.getLogger(PacketChannel.class);

  /** Reading goes on up to here even if no one is asking, so that a peer's leaving is noticed. */
  private static final int READ_AHEAD = 256 << 10;

  /** What is sent at a time. A message of this length is long. */
  private static final int CHUNK = 64 << 10;

  private final Channel channel;
  private final ReceiveBuffer inbox = new ReceiveBuffer();
  private volatile Runnable listener = () -> {};
  private volatile int limit;
  private volatile boolean open = true;

  /** Whether the inbox was found to hold less than a message. */
  private boolean starved;

  private boolean awaited;
  private long waits;
  private int sequence;

  /** Of the message that is being written in pieces: the bytes to come, and those of its packet. */
  private int messageLeft;

  private int packetLeft;
  private boolean packetIsFull;

  private @Nullable ByteBuf unsent;
  private ChannelFuture sending;

  /** Takes over a channel, and accepts payloads of up to {@code limit} bytes from it. */
  public PacketChannel(Channel channel, int limit) {
    this.channel = channel;
    this.limit = limit;
    sending = channel.newSucceededFuture();
    channel.pipeline().addLast(this);
  }

  public Channel channel() {
    return channel;
  }

  public boolean isOpen() {
    return open;
  }

  public boolean isEncrypted() {
    return channel.pipeline().get(SslHandler.class) != null;
  }

  public void limit(int bytes) {
    limit = bytes;
  }

  /** Has the event loop run this when bytes arrive, when there is room to send, and at the end. */
  public void listen(Runnable onChange) {
    listener = onChange;
  }

  /** The next message with its headers, if all of it has arrived. The caller releases it. */
  public synchronized @Nullable ByteBuf pollMessage() throws MessageTooLargeException {
    int length = measure();
    ByteBuf message = length == ReceiveBuffer.INCOMPLETE ? null : inbox.take(length);
    resumeReading();
    return message;
  }

  /** Whatever has arrived, which may be nothing. The caller releases it. */
  public synchronized ByteBuf pollBytes() {
    ByteBuf bytes = inbox.take(inbox.size());
    resumeReading();
    return bytes;
  }

  /** Sends and releases bytes that are already framed, without waiting. */
  public void send(ByteBuf bytes) {
    channel.writeAndFlush(bytes, channel.voidPromise());
  }

  /** Sends one last message without waiting, and closes. */
  public synchronized void closeWith(byte[] payload) {
    ByteBuf bytes = channel.alloc().buffer();
    Packets.frame(payload, sequence, bytes);
    send(bytes);
    close();
  }

  /** Closes once the peer has taken all that was sent. */
  public void closeWhenSent() {
    channel.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(ChannelFutureListener.CLOSE);
  }

  /** Closes at once, from any thread. A worker that waits on this link gets an exception. */
  public void close() {
    channel.close();
  }

  /** Waits for the next payload. What is written next continues its sequence. */
  public byte[] read() throws IOException {
    PayloadWriter payload = new PayloadWriter();
    read(payload);
    return payload.toBytes();
  }

  private synchronized void read(PayloadWriter into) throws IOException {
    int length;
    while ((length = measure()) == ReceiveBuffer.INCOMPLETE) {
      awaitBytes();
    }
    inbox.takePayload(length, into);
    resumeReading();
  }

  /**
   * Replaces what {@code into} holds with the next payload, of any length. A long one is copied as
   * it arrives, so that it is not held twice.
   *
   * @param keeps is asked before a long payload grows to the given length, and may wait. If it says
   *     no or throws, the rest of the message is skipped
   */
  public void read(PayloadWriter into, IntPredicate keeps) throws IOException {
    if (readIfShort(into)) {
      return;
    }
    into.clear();
    boolean keeping = true;
    for (int length = Packets.LONGEST; length == Packets.LONGEST; ) {
      length = takeHeader();
      int at = into.size();
      try {
        keeping = keeping && keeps.test(at + length);
        if (keeping) {
          into.extend(length);
        }
      } catch (RuntimeException | OutOfMemoryError e) {
        skipMessage(length); // Or its bytes would be taken for the next one.
        throw e;
      }
      takePacket(length, keeping ? into.array() : null, at);
    }
  }

  private void skipMessage(int packetLength) throws IOException {
    int length = packetLength;
    for (; length == Packets.LONGEST; length = takeHeader()) {
      takePacket(length, null, 0);
    }
    takePacket(length, null, 0);
  }

  private void takePacket(int length, byte @Nullable [] into, int at) throws IOException {
    for (int done = 0; done < length; ) {
      done += takeSome(length - done, into, at + done);
    }
  }

  private synchronized boolean readIfShort(PayloadWriter into) throws IOException {
    awaitBytes(Packets.HEADER);
    if ((inbox.header() & Packets.LONGEST) >= CHUNK) {
      return false;
    }
    read(into);
    return true;
  }

  /** Returns the length of the packet. */
  private synchronized int takeHeader() throws IOException {
    awaitBytes(Packets.HEADER);
    int header = inbox.header();
    inbox.drop(Packets.HEADER);
    sequence = (header >>> 24) + 1;
    return header & Packets.LONGEST;
  }

  /** Returns the number of bytes taken. */
  private synchronized int takeSome(int most, byte @Nullable [] into, int at) throws IOException {
    awaitBytes(1);
    int count = Math.min(most, inbox.size());
    ByteBuf bytes = inbox.take(count);
    if (into != null) {
      bytes.readBytes(into, at, count);
    }
    bytes.release();
    resumeReading();
    return count;
  }

  private void awaitBytes(int count) throws IOException {
    while (inbox.size() < count) {
      awaitBytes();
    }
  }

  private synchronized void awaitBytes() throws IOException {
    if (!open) {
      throw new EOFException("The connection is closed");
    }
    resumeReading();
    awaited = true;
    waits++;
    try {
      while (awaited && open) {
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }

  /** The number of a worker's present wait for bytes, from 1. Zero if it is not waiting. */
  public synchronized long currentWait() {
    return awaited ? waits : 0;
  }

  /** Sends a command, which starts a new sequence. */
  public void request(byte[] payload) throws IOException {
    enqueue(payload);
    flush();
  }

  /** Adds a command to those that {@link #flush} sends. */
  public void enqueue(byte[] payload) throws IOException {
    sequence = 0;
    write(payload);
  }

  /** Adds a message to those that {@link #flush} sends. It waits if the peer is behind. */
  public void write(byte[] payload) throws IOException {
    write(payload, payload.length);
  }

  public void write(PayloadWriter payload) throws IOException {
    write(payload.array(), payload.size());
  }

  private void write(byte[] payload, int length) throws IOException {
    if (length < CHUNK) {
      sequence = Packets.frame(payload, length, sequence, unsent());
      flushIfFull();
    } else {
      begin(length);
      append(payload, 0, length);
    }
  }

  /** Starts a message whose payload follows in calls of {@link #append}. */
  void begin(int length) {
    messageLeft = length;
    beginPacket();
  }

  void append(byte[] bytes, int offset, int length) throws IOException {
    for (int done = 0; done < length; ) {
      int count = Math.min(length - done, Math.min(packetLeft, CHUNK));
      unsent().writeBytes(bytes, offset + done, count);
      done += count;
      messageLeft -= count;
      packetLeft -= count;
      if (packetLeft == 0 && packetIsFull) {
        beginPacket();
      }
      flushIfFull();
    }
  }

  private void beginPacket() {
    packetLeft = Math.min(messageLeft, Packets.LONGEST);
    packetIsFull = packetLeft == Packets.LONGEST;
    unsent().writeIntLE(packetLeft | sequence++ << 24);
  }

  private ByteBuf unsent() {
    if (unsent == null) {
      unsent = channel.alloc().buffer();
    }
    return unsent;
  }

  private void flushIfFull() throws IOException {
    if (unsent().readableBytes() >= CHUNK) {
      flush();
    }
  }

  /** Starts to send what was written, and waits until what was flushed before has left. */
  public void flush() throws IOException {
    ByteBuf bytes = unsent;
    if (bytes != null) {
      unsent = null;
      ChannelFuture earlier = sending;
      sending = channel.writeAndFlush(bytes);
      await(earlier);
    }
  }

  /** Waits for a TLS handshake. Bytes that are already here belong to it. */
  public void startTls(SslHandler tls) throws IOException {
    await(
        channel
            .eventLoop()
            .submit(
                () -> {
                  channel.pipeline().addFirst(tls);
                  channel.pipeline().fireChannelRead(pollBytes()).fireChannelReadComplete();
                }));
    await(tls.handshakeFuture());
  }

  private static void await(Future<?> future) throws IOException {
    if (!future.awaitUninterruptibly().isSuccess()) {
      throw new IOException(future.cause().getMessage(), future.cause());
    }
  }

  private int measure() throws MessageTooLargeException {
    int length = 0;
    try {
      length = inbox.measure(limit);
      starved = length == ReceiveBuffer.INCOMPLETE;
      return length;
    } finally {
      if (length != ReceiveBuffer.INCOMPLETE) {
        sequence = inbox.sequence() + 1;
      }
    }
  }

  private void resumeReading() {
    if (!channel.config().isAutoRead() && (starved || inbox.size() < READ_AHEAD / 2)) {
      channel.config().setAutoRead(true);
    }
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object bytes) {
    synchronized (this) {
      inbox.add((ByteBuf) bytes);
      starved = false;
      if (inbox.size() >= READ_AHEAD) {
        channel.config().setAutoRead(false);
      }
      if (awaited) {
        awaited = false;
        notifyAll();
      }
    }
    listener.run();
  }

  @Override
  public void channelWritabilityChanged(ChannelHandlerContext context) {
    listener.run();
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    synchronized (this) {
      open = false;
      notifyAll();
    }
    listener.run();
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    // A reset, or a peer's bad TLS, is no fault of the proxy's. Running out of buffers is.
    if (!(cause instanceof IOException || cause.getCause() instanceof IOException)) {
      logFailure(channel.remoteAddress(), cause);
    }
    close();
  }

  /** Logs a fault of the proxy's own, without its message, which may quote a value. */
  public static void logFailure(SocketAddress peer, Throwable failure) {
    Throwable trace = new Throwable(failure.getClass().getName());
    trace.setStackTrace(failure.getStackTrace());
    LOG.error("Failed to serve {}", peer, trace);
  }

  /**
   * Closes, and frees the buffers. Until its user calls this, it can still read what the peer sent
   * before leaving.
   */
  public void dispose() {
    if (unsent != null) {
      unsent.release();
      unsent = null;
    }
    channel.close().addListener(closed -> pollBytes().release());
  }
}
