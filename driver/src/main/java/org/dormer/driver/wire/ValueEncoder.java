package org.dormer.driver.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.dormer.evaluator.column.Vector;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.PackedTime;
import org.dormer.rewriter.backend.RealText;
import org.jspecify.annotations.Nullable;

/** Writes the values of one column as a server would send them, without their lengths. */
public record ValueEncoder(
    ColumnDefinition column, TextCodec codec, DataType type, boolean binary) {
  /** The bytes of a value, or null for NULL. */
  public byte @Nullable [] encode(Vector values, int row) {
    if (values.isNull(row)) {
      return null;
    }
    return switch (type.encoding()) {
      case EXACT ->
          values.isInteger(row) && column.type() != FieldType.BIT
              ? small(values.integer(row))
              : exact(values.wide(row));
      case REAL -> real(values.real(row));
      case TEXT -> codec.encode(values, row);
      case BYTES, DYNAMIC -> values.bytes(row);
      case DATE_TIME ->
          binary ? Temporals.binaryDateTime(values.integer(row)) : temporal(values.integer(row));
      case TIME ->
          binary ? Temporals.binaryTime(values.integer(row)) : temporal(values.integer(row));
    };
  }

  private byte[] small(long digits) {
    if (binary && column.type().width() > 0) {
      return fixed(digits);
    }
    return number(
        type.scale() == 0
            ? Long.toString(digits)
            : BigDecimal.valueOf(digits, type.scale()).toPlainString());
  }

  private byte[] exact(BigInteger digits) {
    if (column.type() == FieldType.BIT) {
      byte[] bigEndian = ByteBuffer.allocate(Long.BYTES).putLong(digits.longValue()).array();
      return Arrays.copyOfRange(
          bigEndian,
          Long.BYTES - (int) Math.min(Long.BYTES, (column.length() + 7) / 8),
          Long.BYTES);
    }
    return binary && column.type().width() > 0
        ? fixed(digits.longValue())
        : number(new BigDecimal(digits, type.scale()).toPlainString());
  }

  private byte[] real(double value) {
    boolean single = column.type() == FieldType.FLOAT;
    if (binary) {
      return fixed(
          single ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value));
    }
    return number(RealText.format(value, single, type.scale()));
  }

  private byte[] fixed(long bits) {
    byte[] littleEndian = new byte[column.type().width()];
    for (int i = 0; i < littleEndian.length; i++) {
      littleEndian[i] = (byte) (bits >> (8 * i));
    }
    return littleEndian;
  }

  private byte[] number(String digits) {
    int padding = column.isZeroFilled() ? (int) column.length() - digits.length() : 0;
    return (padding > 0 ? "0".repeat(padding) + digits : digits).getBytes(ISO_8859_1);
  }

  private byte[] temporal(long value) {
    return PackedTime.format(value, type).getBytes(ISO_8859_1);
  }
}
