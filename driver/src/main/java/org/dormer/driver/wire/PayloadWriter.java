package org.dormer.driver.wire;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds a payload. */
public final class PayloadWriter {
  /** Stands for NULL in a row of the text protocol. */
  static final int NULL_MARK = 0xfb;

  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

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
    if (value != null) {
      if (binary && columns.get(column).type().width() > 0) {
        row.raw(value);
      } else {
        row.sized(value);
      }
      // MariaDB's driver reads past the end of an empty string or a zero TIME.
      row.integer(0, Long.BYTES);
    }
    return row.toBytes();
  }

  /** A little-endian integer. */
  PayloadWriter integer(long value, int width) {
    for (int i = 0; i < width; i++) {
      bytes.write((int) (value >> (8 * i)));
    }
    return this;
  }

  PayloadWriter raw(byte[] value) {
    bytes.writeBytes(value);
    return this;
  }

  /** A value, after its length-encoded length. */
  PayloadWriter sized(byte[] value) {
    if (value.length < NULL_MARK) {
      integer(value.length, 1);
    } else if (value.length < 1 << 16) {
      integer(0xfc, 1).integer(value.length, 2);
    } else if (value.length < 1 << 24) {
      integer(0xfd, 1).integer(value.length, 3);
    } else {
      integer(0xfe, 1).integer(value.length, 8);
    }
    return raw(value);
  }

  byte[] toBytes() {
    return bytes.toByteArray();
  }
}
