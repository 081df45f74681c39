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
    byte[] payload = new byte[payloadLength(message.readableBytes())];
    copyPayload(message, payload.length, payload);
    return payload;
  }

  /** Of a message that takes this many bytes with its headers. */
  static int payloadLength(int messageLength) {
    return messageLength - (messageLength / (HEADER + LONGEST) + 1) * HEADER;
  }

  /** Copies the next message's payload, which has the given length, to the start of an array. */
  static void copyPayload(ByteBuf bytes, int length, byte[] into) {
    int at = bytes.readerIndex() + HEADER;
    for (int done = 0; done < length; done += LONGEST, at += HEADER + LONGEST) {
      bytes.getBytes(at, into, done, Math.min(LONGEST, length - done));
    }
  }

  /** Appends a message, and returns the sequence number that follows it. */
  public static int frame(byte[] payload, int sequence, ByteBuf into) {
    return frame(payload, payload.length, sequence, into);
  }

  /** The same for a payload in the first {@code size} bytes of an array. */
  static int frame(byte[] payload, int size, int sequence, ByteBuf into) {
    int next = sequence;
    for (int done = 0, length = LONGEST; length == LONGEST; done += length) {
      length = Math.min(LONGEST, size - done);
      into.writeIntLE(length | next++ << 24).writeBytes(payload, done, length);
    }
    return next;
  }
}
