package org.dormer.driver.wire;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.Charset;

/** Reads a payload from left to right. */
final class PayloadReader {
  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  byte[] bytes;
  int position;

  PayloadReader(byte[] bytes) {
    this.bytes = bytes;
  }

  /** A little-endian integer, without its sign unless it has eight bytes. */
  long integer(int width) {
    int start = position;
    position += width;
    if (width == Integer.BYTES) {
      return Integer.toUnsignedLong((int) INT.get(bytes, start));
    }
    if (width == Long.BYTES) {
      return (long) LONG.get(bytes, start);
    }
    long value = 0;
    for (int i = width - 1; i >= 0; i--) {
      value = value << 8 | (bytes[start + i] & 0xff);
    }
    return value;
  }

  /** A length-encoded integer. */
  int length() {
    int first = bytes[position++] & 0xff;
    return first < 0xfb
        ? first
        : Math.toIntExact(integer(first == 0xfc ? 2 : first == 0xfd ? 3 : 8));
  }

  String text(int length, Charset charset) {
    position += length;
    return new String(bytes, position - length, length, charset);
  }
}
