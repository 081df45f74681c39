package org.dormer.proxy.protocol;

import java.net.ProtocolException;
import java.util.Arrays;

/** Reads a payload that may be malformed, from left to right. */
public final class PacketParser {
  /** The {@link #length} that stands for NULL in a row of the text protocol. */
  public static final long NULL = -1;

  private final byte[] bytes;
  private int position;

  public PacketParser(byte[] bytes) {
    this.bytes = bytes;
  }

  public boolean hasMore() {
    return position < bytes.length;
  }

  public PacketParser skip(long count) throws ProtocolException {
    if (count < 0 || count > bytes.length - position) {
      throw new ProtocolException("Malformed communication packet");
    }
    position += (int) count;
    return this;
  }

  /** A little-endian integer, without its sign unless it has eight bytes. */
  public long integer(int width) throws ProtocolException {
    skip(width);
    long value = 0;
    for (int i = 1; i <= width; i++) {
      value = value << 8 | (bytes[position - i] & 0xff);
    }
    return value;
  }

  /** A length-encoded integer. */
  public long length() throws ProtocolException {
    long first = integer(1);
    return switch ((int) first) {
      case 0xfb -> NULL;
      case 0xfc -> integer(2);
      case 0xfd -> integer(3);
      case 0xfe -> integer(8);
      default -> first;
    };
  }

  public byte[] raw(long count) throws ProtocolException {
    int start = position;
    skip(count);
    return Arrays.copyOfRange(bytes, start, position);
  }

  /** A value, after its length-encoded length. */
  public byte[] sized() throws ProtocolException {
    return raw(length());
  }

  /** The bytes before the next zero or, since some peers leave it out, before the end. */
  public byte[] terminated() throws ProtocolException {
    int end = position;
    while (end < bytes.length && bytes[end] != 0) {
      end++;
    }
    byte[] value = raw(end - position);
    skip(hasMore() ? 1 : 0);
    return value;
  }

  public byte[] rest() throws ProtocolException {
    return raw(bytes.length - position);
  }
}
