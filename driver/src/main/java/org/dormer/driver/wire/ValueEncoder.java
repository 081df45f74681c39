package org.dormer.driver.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.math.BigDecimal;
import org.dormer.evaluator.column.Vector;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.backend.RealText;
import org.jspecify.annotations.Nullable;

/** Writes the values of one column as a server would send them. */
public record ValueEncoder(
    ColumnDefinition column, TextCodec codec, DataType type, boolean binary) {
  /** The bytes of a value without their length, or null for NULL. */
  public byte @Nullable [] encode(Vector values, int row) {
    if (values.isNull(row)) {
      return null;
    } else if (type.encoding() == Encoding.BYTES) {
      return values.bytes(row);
    }
    PayloadWriter out = new PayloadWriter();
    write(values, row, out);
    return out.toBytes();
  }

  /** Writes a value that is not NULL, after its length if a row needs that. */
  void writeInRow(Vector values, int row, PayloadWriter out) {
    if (hasFixedWidth()) {
      write(values, row, out);
    } else {
      int start = out.beginSized();
      write(values, row, out);
      out.endSized(start);
    }
  }

  private boolean hasFixedWidth() {
    return binary && column.type().width() > 0;
  }

  private void write(Vector values, int row, PayloadWriter out) {
    int start = out.size();
    switch (type.encoding()) {
      case EXACT -> writeExact(values, row, out);
      case REAL -> writeReal(values.real(row), out);
      case TEXT -> codec.encode(values, row, out);
      case BYTES, DYNAMIC -> out.raw(values.heap(), values.offset(row), values.length(row));
      case DATE_TIME, TIME -> Temporals.write(values.integer(row), type, binary, out);
    }
    if (column.isZeroFilled() && !hasFixedWidth() && isNumber()) {
      out.fillWithZeros(start, (int) column.length());
    }
  }

  private boolean isNumber() {
    return type.encoding() == Encoding.REAL
        || (type.encoding() == Encoding.EXACT && column.type() != FieldType.BIT);
  }

  private void writeExact(Vector values, int row, PayloadWriter out) {
    boolean small = values.isInteger(row);
    long bits = small ? values.integer(row) : values.wide(row).longValue();
    if (hasFixedWidth()) {
      out.integer(bits, column.type().width());
    } else if (column.type() == FieldType.BIT) {
      int width = (int) Math.min(Long.BYTES, (column.length() + 7) / 8);
      out.integer(Long.reverseBytes(bits) >>> (Long.SIZE - Byte.SIZE * width), width);
    } else if (small && bits != Long.MIN_VALUE) {
      out.decimal(bits, type.scale());
    } else {
      out.raw(new BigDecimal(values.wide(row), type.scale()).toPlainString().getBytes(ISO_8859_1));
    }
  }

  private void writeReal(double value, PayloadWriter out) {
    boolean single = column.type() == FieldType.FLOAT;
    if (!binary) {
      RealText.write(value, single, type.scale(), out);
    } else if (single) {
      out.integer(Float.floatToRawIntBits((float) value), Float.BYTES);
    } else {
      out.integer(Double.doubleToRawLongBits(value), Double.BYTES);
    }
  }
}
