package org.dormer.proxy.protocol;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import org.dormer.driver.wire.PayloadWriter;

/**
 * The bytes that have been received and not yet consumed. While it is empty, it holds no buffer.
 */
final class ReceiveBuffer {
  static final int INCOMPLETE = -1;

  private ByteBuf bytes = Unpooled.EMPTY_BUFFER;
  private int sequence;

  /** Set once a message is too large. It is skipped to its end, where its sender reads again. */
  private boolean skipping;

  private int toSkip;
  private boolean skippingLast;

  int size() {
    return bytes.readableBytes();
  }

  /** The sequence number of the last packet that {@link #measure} saw. */
  int sequence() {
    return sequence;
  }

  /** Of the first packet, of which this much must have arrived. */
  int header() {
    return bytes.getIntLE(bytes.readerIndex());
  }

  void add(ByteBuf more) {
    if (!bytes.isReadable()) {
      bytes = more;
      return;
    }
    if (bytes.writableBytes() < more.readableBytes()) {
      ByteBuf full = bytes;
      long needed = (long) full.readableBytes() + more.readableBytes();
      bytes = more.alloc().buffer((int) Math.min(2 * needed, Integer.MAX_VALUE)).writeBytes(full);
      full.release();
    }
    bytes.writeBytes(more);
    more.release();
  }

  /** The length of the first message with its headers, or {@link #INCOMPLETE}. */
  int measure(int limit) throws MessageTooLargeException {
    int length = 0;
    for (int payload = 0; !skipping && size() - length >= Packets.HEADER; ) {
      int header = bytes.getIntLE(bytes.readerIndex() + length);
      int packet = header & Packets.LONGEST;
      sequence = header >>> 24;
      payload += packet;
      length += Packets.HEADER + packet;
      skipping = payload > limit;
      if (!skipping && packet < Packets.LONGEST) {
        return length <= size() ? length : INCOMPLETE;
      }
    }
    if (skipping && skip()) {
      throw new MessageTooLargeException(limit);
    }
    return INCOMPLETE;
  }

  /** Drops what has arrived of the first message, and says whether that was all of it. */
  private boolean skip() {
    while (true) {
      int dropped = Math.min(toSkip, size());
      drop(dropped);
      toSkip -= dropped;
      if (toSkip > 0 || skippingLast || size() < Packets.HEADER) {
        return toSkip == 0 && skippingLast;
      }
      int header = header();
      sequence = header >>> 24;
      skippingLast = (header & Packets.LONGEST) < Packets.LONGEST;
      toSkip = Packets.HEADER + (header & Packets.LONGEST);
    }
  }

  /** Replaces what {@code into} holds with the payload of a message that was measured. */
  void takePayload(int length, PayloadWriter into) {
    into.clear();
    into.extend(Packets.payloadLength(length));
    Packets.copyPayload(bytes, into.size(), into.array());
    drop(length);
  }

  /** The next bytes, which the caller must release. */
  ByteBuf take(int length) {
    if (length < size()) {
      return bytes.readRetainedSlice(length);
    }
    ByteBuf all = bytes;
    bytes = Unpooled.EMPTY_BUFFER;
    return all;
  }

  void drop(int length) {
    if (length < size()) {
      bytes.skipBytes(length);
    } else {
      take(length).release();
    }
  }
}
