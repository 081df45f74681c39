package org.dormer.proxy.protocol;

import io.netty.buffer.ByteBuf;

/**
 * The framing of a message. Each of its packets has three bytes of length and a sequence number,
 * and the first that is not full is the last, even if it is empty.
 */
public final class Packets {
  public static final int HEADER = 4;
  public static final int LONGEST = 0xffffff;

  private Packets() {}

  /** Copies the payload out of a whole message. */
  public static byte[] payload(ByteBuf message) {
    return payload(message, message.readableBytes());
  }

  /** Copies the payload out of the message that takes the next {@code length} bytes. */
  static byte[] payload(ByteBuf bytes, int length) {
    int packets = length / (HEADER + LONGEST) + 1;
    byte[] payload = new byte[length - packets * HEADER];
    for (int i = 0; i < packets; i++) {
      int done = i * LONGEST;
      bytes.getBytes(
          bytes.readerIndex() + done + (i + 1) * HEADER,
          payload,
          done,
          Math.min(LONGEST, payload.length - done));
    }
    return payload;
  }

  /** Appends a message, and returns the sequence number that follows it. */
  public static int frame(byte[] payload, int sequence, ByteBuf into) {
    int next = sequence;
    for (int done = 0, length = LONGEST; length == LONGEST; done += length) {
      length = Math.min(LONGEST, payload.length - done);
      into.writeIntLE(length | next++ << 24).writeBytes(payload, done, length);
    }
    return next;
  }
}
