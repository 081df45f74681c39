package org.dormer.cli.output;

import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

/** RFC 4180, with line feeds. Text that could be taken for NULL is quoted, so that it is not. */
public final class CsvPrinter implements Printer {
  /** Spreadsheets may trim a field first, and those for East Asia take full-width signs too. */
  private static final Pattern FORMULA =
      Pattern.compile("[\\t\\r\\n]|[\\p{Z}\\p{Cc}\\p{Cf}]*+[=+\\-@＝＋－＠]");

  /** Drivers give the numbers of types that JDBC lacks as text. */
  private static final Pattern NEGATIVE = Pattern.compile("-\\d+(\\.\\d+)?([eE][-+]?\\d+)?");

  private final LineBuffer out;
  private final boolean header;
  private final String nullText;
  private final boolean verbatim;

  /** Unless {@code verbatim}, text that a spreadsheet would run follows an apostrophe. */
  public CsvPrinter(LineBuffer out, boolean header, String nullText, boolean verbatim) {
    this.verbatim = verbatim;
    this.out = out;
    this.header = header;
    this.nullText = nullText;
  }

  @Override
  public void start(List<String> labels) throws IOException {
    if (header) {
      row(labels.stream().map(FormattedValue::text).toArray(FormattedValue[]::new));
    }
  }

  @Override
  public void row(FormattedValue[] cells) throws IOException {
    StringBuilder line = out.line();
    for (int i = 0; i < cells.length; i++) {
      if (i > 0) {
        line.append(',');
      }
      String text = !verbatim && isFormula(cells[i]) ? "'" + cells[i].text() : cells[i].text();
      if (cells[i].kind() == FormattedValue.Kind.NULL) {
        line.append(nullText);
      } else if (text.equals(nullText)
          || (cells[i].kind() == FormattedValue.Kind.TEXT && isUnsafe(text))) {
        line.append('"').append(text.replace("\"", "\"\"")).append('"');
      } else {
        line.append(text);
      }
    }
    out.endLine();
  }

  private static boolean isFormula(FormattedValue cell) {
    String text = cell.text();
    return cell.kind() == FormattedValue.Kind.TEXT
        && !text.isEmpty()
        && !Character.isLetterOrDigit(text.charAt(0))
        && FORMULA.matcher(text).lookingAt()
        && !NEGATIVE.matcher(text).matches();
  }

  /** Some spreadsheets also split at a semicolon, after which a formula could start. */
  private boolean isUnsafe(String text) {
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if (next == ','
          || next == '"'
          || next < ' '
          || (next == ';'
              && !verbatim
              && FORMULA.matcher(text).region(i + 1, text.length()).lookingAt())) {
        return true;
      }
    }
    return text.isEmpty();
  }

  @Override
  public void finish() throws IOException {
    out.flush();
  }
}
