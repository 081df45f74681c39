package org.dormer.cli.output;

import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** One value as text. */
public record Cell(Kind kind, String text) {
  static final Cell NULL = new Cell(Kind.NULL, "");

  /** What the formats tell apart. */
  public enum Kind {
    NULL,
    NUMBER,
    BOOLEAN,
    TEXT
  }

  public static Cell text(@Nullable String text) {
    return text == null ? NULL : new Cell(Kind.TEXT, text);
  }

  static Cell number(@Nullable String digits) {
    return digits == null ? NULL : new Cell(Kind.NUMBER, digits);
  }

  static Cell bytes(byte @Nullable [] bytes) {
    return bytes == null ? NULL : text("0x" + HexFormat.of().withUpperCase().formatHex(bytes));
  }
}
