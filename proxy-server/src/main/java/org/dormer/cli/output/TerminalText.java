package org.dormer.cli.output;

import java.util.HexFormat;
import org.jline.utils.WCWidth;

/** Text as a terminal shows it. */
public final class TerminalText {
  private TerminalText() {}

  /** Spells out the control characters, with which data could drive a terminal, but line feeds. */
  public static String escape(String text) {
    if (isPlain(text)) {
      return text;
    }
    StringBuilder shown = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if (next == '\n' || !Character.isISOControl(next)) {
        shown.append(next);
      } else if (next == '\t' || next == '\r') {
        shown.append(next == '\t' ? "\\t" : "\\r");
      } else {
        shown.append("\\x").append(HexFormat.of().toHexDigits((byte) next));
      }
    }
    return shown.toString();
  }

  /** The columns that one line of escaped text takes. */
  static int width(String line) {
    return isPlain(line) ? line.length() : line.codePoints().map(WCWidth::wcwidth).sum();
  }

  /** Whether all of a text is printable ASCII. */
  static boolean isPlain(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) < ' ' || text.charAt(i) > '~') {
        return false;
      }
    }
    return true;
  }
}
