package org.dormer.driver.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;
import org.dormer.evaluator.column.Vector;

/** Converts between the character set of a column and the UTF-8 of a vector. */
public final class TextCodec {
  public static final TextCodec UTF8 = new TextCodec(UTF_8);

  /** MySQL's utf8mb3, which shows a question mark for each character of four bytes. */
  public static final TextCodec BASIC_PLANE = new TextCodec(UTF_8, true);

  private static final Charset WINDOWS_1252 = Charset.forName("windows-1252");

  /**
   * MySQL's latin1 is Windows-1252, with the five bytes that it leaves out mapped to themselves.
   */
  private static final String LATIN1 = latin1();

  private static final Pattern SUPPLEMENTARY = Pattern.compile("[\\x{10000}-\\x{10ffff}]");

  private final Charset charset;
  private final boolean utf8;
  private final boolean extendsAscii;
  private final boolean basicPlane;

  /** Takes the character set that a driver names for a collation. */
  public TextCodec(Charset charset) {
    this(charset, false);
  }

  private TextCodec(Charset charset, boolean basicPlane) {
    this.basicPlane = basicPlane;
    // MySQL's UTF-16 has no byte order mark.
    this.charset = charset.equals(StandardCharsets.UTF_16) ? StandardCharsets.UTF_16BE : charset;
    utf8 = charset.equals(UTF_8);
    extendsAscii = "a".getBytes(charset).length == 1;
  }

  private static String latin1() {
    char[] characters = new char[256];
    for (int code = 0; code < characters.length; code++) {
      char character = new String(new byte[] {(byte) code}, WINDOWS_1252).charAt(0);
      characters[code] = character == '\uFFFD' ? (char) code : character;
    }
    return new String(characters);
  }

  public boolean isUtf8() {
    return utf8;
  }

  void decode(byte[] bytes, int offset, int length, Vector into) {
    if (isSameInUtf8(bytes, offset, length)) {
      into.addText(bytes, offset, length);
    } else if (charset.equals(WINDOWS_1252)) {
      char[] text = new char[length];
      for (int i = 0; i < length; i++) {
        text[i] = LATIN1.charAt(bytes[offset + i] & 0xff);
      }
      into.addText(new String(text));
    } else {
      into.addText(new String(bytes, offset, length, charset));
    }
  }

  void encode(Vector values, int row, PayloadWriter out) {
    if (isSameInUtf8(values.heap(), values.offset(row), values.length(row))) {
      out.raw(values.heap(), values.offset(row), values.length(row));
    } else {
      out.raw(convert(values.text(row)));
    }
  }

  private byte[] convert(String text) {
    if (basicPlane) {
      return SUPPLEMENTARY.matcher(text).replaceAll("?").getBytes(charset);
    } else if (!charset.equals(WINDOWS_1252)) {
      return text.getBytes(charset);
    }
    byte[] bytes = new byte[text.codePointCount(0, text.length())];
    for (int i = 0, at = 0; i < bytes.length; i++, at = text.offsetByCodePoints(at, 1)) {
      int code = LATIN1.indexOf(text.codePointAt(at));
      bytes[i] = (byte) (code < 0 ? '?' : code);
    }
    return bytes;
  }

  private boolean isSameInUtf8(byte[] bytes, int offset, int length) {
    if (utf8 && !basicPlane) {
      return true;
    }
    int bits = 0;
    for (int i = offset; i < offset + length; i++) {
      bits |= bytes[i];
    }
    return extendsAscii && bits >= 0;
  }
}
