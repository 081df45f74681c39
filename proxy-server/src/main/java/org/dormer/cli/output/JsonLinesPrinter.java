package org.dormer.cli.output;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** An object for each row. Numbers keep all their digits. */
public final class JsonLinesPrinter implements Printer {
  private static final Pattern NUMBER =
      Pattern.compile("-?(?:0|[1-9]\\d*)(?:\\.\\d+)?(?:[eE][+-]?\\d+)?");

  private final LineBuffer out;

  /** What stands before each value. */
  private final List<String> keys = new ArrayList<>();

  public JsonLinesPrinter(LineBuffer out) {
    this.out = out;
  }

  /** Readers keep one value of a key that is repeated, so a second {@code id} is {@code id_2}. */
  @Override
  public void start(List<String> labels) {
    keys.clear();
    Set<String> used = new HashSet<>();
    for (String label : labels) {
      String name = label;
      for (int n = 2; used.contains(name) || (n > 2 && labels.contains(name)); n++) {
        name = label + "_" + n;
      }
      used.add(name);
      StringBuilder key = new StringBuilder(keys.isEmpty() ? "" : ",");
      quote(name, key);
      keys.add(key.append(':').toString());
    }
  }

  @Override
  public void row(FormattedValue[] cells) throws IOException {
    StringBuilder line = out.line().append('{');
    for (int i = 0; i < cells.length; i++) {
      line.append(keys.get(i));
      FormattedValue.Kind kind = cells[i].kind();
      String text = cells[i].text();
      if (kind == FormattedValue.Kind.NULL) {
        line.append("null");
      } else if (kind == FormattedValue.Kind.BOOLEAN
          || (kind == FormattedValue.Kind.NUMBER && isNumber(text))) {
        line.append(text);
      } else {
        quote(text, line);
      }
    }
    line.append('}');
    out.endLine();
  }

  /** JSON has no infinity, no NaN and no leading zeros. Most numbers are spared the pattern. */
  private static boolean isNumber(String text) {
    char first = text.charAt(0);
    return (first >= '1' && first <= '9') || NUMBER.matcher(text).matches();
  }

  private static void quote(String text, StringBuilder line) {
    line.append('"');
    int from = 0;
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if (next < ' ' || next == '"' || next == '\\') {
        line.append(text, from, i).append('\\').append(escape(next));
        from = i + 1;
      }
    }
    line.append(text.substring(from)).append('"');
  }

  private static String escape(char character) {
    return switch (character) {
      case '\n' -> "n";
      case '\r' -> "r";
      case '\t' -> "t";
      case '"', '\\' -> String.valueOf(character);
      default -> "u" + HexFormat.of().toHexDigits(character);
    };
  }

  @Override
  public void finish() throws IOException {
    out.flush();
  }
}
