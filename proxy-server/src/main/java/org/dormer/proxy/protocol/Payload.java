package org.dormer.proxy.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Builds the payload of a message. */
public final class Payload {
  private byte[] bytes = new byte[64];
  private int size;

  /** A little-endian integer. */
  public Payload integer(long value, int width) {
    reserve(width);
    for (int i = 0; i < width; i++) {
      bytes[size++] = (byte) (value >> (8 * i));
    }
    return this;
  }

  /** A length-encoded integer. */
  public Payload length(long value) {
    if (value >>> 24 != 0) {
      return integer(0xfe, 1).integer(value, 8);
    } else if (value >= 1 << 16) {
      return integer(0xfd, 1).integer(value, 3);
    }
    return value >= 0xfb ? integer(0xfc, 1).integer(value, 2) : integer(value, 1);
  }

  public Payload raw(byte[] value) {
    reserve(value.length);
    System.arraycopy(value, 0, bytes, size, value.length);
    size += value.length;
    return this;
  }

  /** A value, after its length-encoded length. */
  public Payload sized(byte[] value) {
    return length(value.length).raw(value);
  }

  /** Text in UTF-8, and a zero byte. */
  public Payload terminated(String text) {
    return raw(text.getBytes(UTF_8)).integer(0, 1);
  }

  public byte[] toBytes() {
    return Arrays.copyOf(bytes, size);
  }

  private void reserve(int more) {
    if (more > bytes.length - size) {
      bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, size + more));
    }
  }
}
