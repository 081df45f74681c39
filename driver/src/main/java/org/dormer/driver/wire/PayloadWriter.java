package org.dormer.driver.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import org.dormer.rewriter.backend.AsciiWriter;
import org.jspecify.annotations.Nullable;

/** Builds a payload. */
public final class PayloadWriter extends AsciiWriter {
  /** Stands for NULL in a row of the text protocol. */
  static final int NULL_MARK = 0xfb;

  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  /** A row in which one column has the given value, and all before it are NULL. */
  public static byte[] sparseRow(
      List<ColumnDefinition> columns, int column, byte @Nullable [] value, boolean binary) {
    PayloadWriter row = new PayloadWriter();
    byte[] nulls =
        new byte
            [binary
                ? RowDecoder.bitmapLength(columns.size())
                : value == null ? columns.size() : column];
    Arrays.fill(nulls, (byte) (binary ? 0xff : NULL_MARK));
    if (binary) {
      row.integer(0, 1);
      nulls[(column + 2) / 8] ^= (byte) (value == null ? 0 : (1 << ((column + 2) % 8)));
    }
    row.raw(nulls);
    if (value == null) {
      return row.toBytes();
    }
    if (!binary || columns.get(column).type().width() <= 0) {
      row.length(value.length);
    }
    // MariaDB's driver reads past the end of an empty string or a zero TIME.
    byte[] payload = Arrays.copyOf(row.toBytes(), row.size() + value.length + Long.BYTES);
    System.arraycopy(value, 0, payload, row.size(), value.length);
    return payload;
  }

  public byte[] toBytes() {
    return Arrays.copyOf(array(), size());
  }

  /** A little-endian integer. */
  public PayloadWriter integer(long value, int width) {
    int start = extend(width);
    LONG.set(array(), start, value);
    return this;
  }

  /** A length-encoded integer. */
  public PayloadWriter length(long value) {
    if (value >>> 24 != 0) {
      return integer(0xfe, 1).integer(value, 8);
    } else if (value >= 1 << 16) {
      return integer(0xfd, 1).integer(value, 3);
    }
    return value >= NULL_MARK ? integer(0xfc, 1).integer(value, 2) : integer(value, 1);
  }

  public PayloadWriter raw(byte[] value) {
    return raw(value, 0, value.length);
  }

  PayloadWriter raw(byte[] from, int offset, int length) {
    int start = extend(length);
    System.arraycopy(from, offset, array(), start, length);
    return this;
  }

  /** A value, after its length-encoded length. */
  public PayloadWriter sized(byte[] value) {
    return length(value.length).raw(value);
  }

  /** Text in UTF-8, and a zero byte. */
  public PayloadWriter terminated(String text) {
    return raw(text.getBytes(UTF_8)).integer(0, 1);
  }

  /** Starts a value whose length is not known yet. Give the result to {@link #endSized}. */
  int beginSized() {
    return extend(1);
  }

  void endSized(int start) {
    int length = size() - start - 1;
    if (length < NULL_MARK) {
      array()[start] = (byte) length;
    } else {
      PayloadWriter prefix = new PayloadWriter().length(length);
      openGap(start + 1, prefix.size() - 1);
      System.arraycopy(prefix.array(), 0, array(), start, prefix.size());
    }
  }

  /** Puts zeros before the text from {@code start} on, until it is {@code width} long. */
  void fillWithZeros(int start, int width) {
    int missing = width - (size() - start);
    if (missing > 0) {
      openGap(start, missing);
      Arrays.fill(array(), start, start + missing, (byte) '0');
    }
  }

  private void openGap(int at, int count) {
    int end = extend(count);
    System.arraycopy(array(), at, array(), at + count, end - at);
  }
}
