package org.dormer.cli.output;

import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** One value as text. */
public record FormattedValue(Kind kind, String text) {
  static final FormattedValue NULL = new FormattedValue(Kind.NULL, "");

  /** What the formats tell apart. */
  public enum Kind {
    NULL,
    NUMBER,
    BOOLEAN,
    TEXT
  }

  public static FormattedValue text(@Nullable String text) {
    return text == null ? NULL : new FormattedValue(Kind.TEXT, text);
  }

  static FormattedValue number(@Nullable String digits) {
    return digits == null ? NULL : new FormattedValue(Kind.NUMBER, digits);
  }

  static FormattedValue bytes(byte @Nullable [] bytes) {
    return bytes == null ? NULL : text("0x" + HexFormat.of().withUpperCase().formatHex(bytes));
  }
}
