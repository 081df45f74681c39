package org.dormer.driver.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.sql.SQLException;
import org.dormer.driver.vendor.DriverErrors;
import org.dormer.evaluator.column.Vector;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.backend.PackedTime;

/** Reads the values of one column, in the encoding and scale of the type that was asked for. */
public final class ValueDecoder {
  /** This many digits always fit a {@code long}. */
  private static final int SAFE_DIGITS = 18;

  private final ColumnDefinition column;
  private final FieldType sent;
  private final TextCodec codec;
  private final Encoding encoding;
  private final int scale;
  private final boolean readable;
  private final boolean unsigned;
  private final boolean bitsAsBytes;
  private final boolean datesAsText;

  public ValueDecoder(ColumnDefinition column, TextCodec codec, DataType wanted) {
    this.column = column;
    this.codec = codec;
    sent = column.type();
    encoding = wanted.encoding();
    scale = wanted.scale();
    Encoding actual = column.sqlType().encoding();
    bitsAsBytes = column.sendsBitsAsBytes();
    // MySQL 5.7 describes some expressions as strings, and then sends them as dates.
    datesAsText =
        encoding == Encoding.TEXT && (actual == Encoding.DATE_TIME || actual == Encoding.TIME);
    readable =
        datesAsText
            || actual == encoding
            || (actual == Encoding.EXACT && encoding == Encoding.REAL);
    unsigned = column.isUnsigned();
  }

  void readBinary(PayloadReader in, Vector into) throws SQLException {
    checkReadable();
    switch (sent) {
      case TINY, SHORT, INT24, LONG, LONGLONG, YEAR -> {
        int unused = Long.SIZE - Byte.SIZE * sent.width();
        long bits = in.integer(sent.width());
        addWhole(unsigned ? bits : bits << unused >> unused, into);
      }
      case FLOAT -> into.addReal(Float.intBitsToFloat((int) in.integer(4)));
      case DOUBLE -> into.addReal(Double.longBitsToDouble(in.integer(8)));
      case DATE, DATETIME, TIMESTAMP -> addTime(Temporals.readBinaryDateTime(in), into);
      case NEWDATE -> {
        if (Temporals.isBinaryDate(in)) {
          addTime(Temporals.readBinaryDateTime(in), into);
        } else {
          readText(in, into);
        }
      }
      case TIME -> addTime(Temporals.readBinaryTime(in), into);
      default -> readText(in, into);
    }
  }

  private void addTime(long time, Vector into) {
    if (datesAsText) {
      into.addText(PackedTime.format(time, column.dataType()));
    } else {
      into.addInteger(time);
    }
  }

  void readText(PayloadReader in, Vector into) throws SQLException {
    checkReadable();
    int length = in.length();
    int start = in.position;
    byte[] bytes = in.bytes;
    in.position += length;
    if (bitsAsBytes) {
      addWhole(new BigInteger(1, bytes, start, length).longValue(), into);
      return;
    }
    if (encoding != Encoding.TEXT
        && encoding != Encoding.BYTES
        && length > 1
        && (bytes[start] == 0 || bytes[start + 1] == 0)) {
      length = dropZeros(bytes, start, length);
    }
    switch (encoding) {
      case EXACT -> addDigits(bytes, start, length, into);
      case REAL -> into.addReal(Double.parseDouble(new String(bytes, start, length, ISO_8859_1)));
      case TEXT -> codec.decode(bytes, start, length, into);
      case BYTES, DYNAMIC -> into.addBlob(bytes, start, length);
      case DATE_TIME -> into.addInteger(Temporals.parseDateTime(bytes, start, start + length));
      case TIME -> into.addInteger(Temporals.parseTime(bytes, start, start + length));
    }
  }

  /** Under a character_set_results such as UTF-16, even digits are wider than a byte. */
  private static int dropZeros(byte[] bytes, int start, int length) {
    int kept = 0;
    for (int i = start; i < start + length; i++) {
      if (bytes[i] != 0) {
        bytes[start + kept++] = bytes[i];
      }
    }
    return kept;
  }

  /** Checked at each value, not for the column: one that holds only NULLs may have any type. */
  private void checkReadable() throws SQLException {
    if (!readable) {
      throw DriverErrors.changedColumns("`" + column.name() + "` is now " + column.sqlType());
    }
  }

  private void addWhole(long bits, Vector into) {
    boolean huge = bits < 0 && (unsigned || bitsAsBytes);
    if (encoding == Encoding.EXACT && scale == 0 && !huge) {
      into.addInteger(bits);
    } else {
      add(huge ? new BigDecimal(Long.toUnsignedString(bits)) : BigDecimal.valueOf(bits), into);
    }
  }

  private void addDigits(byte[] bytes, int start, int length, Vector into) {
    int end = start + length;
    boolean negative = bytes[start] == '-';
    long value = 0;
    int digits = 0;
    int decimals = 0;
    for (int i = negative ? start + 1 : start; i < end; i++) {
      if (bytes[i] == '.') {
        decimals = end - i - 1;
      } else {
        value = value * 10 + (bytes[i] - '0');
        digits++;
      }
    }
    if (digits <= SAFE_DIGITS && decimals == scale) {
      into.addInteger(negative ? -value : value);
    } else {
      add(new BigDecimal(new String(bytes, start, length, ISO_8859_1)), into);
    }
  }

  private void add(BigDecimal value, Vector into) {
    if (encoding == Encoding.REAL) {
      into.addReal(value.doubleValue());
    } else {
      into.addWide(value.setScale(scale, RoundingMode.HALF_UP).unscaledValue());
    }
  }
}
