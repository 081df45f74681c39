package org.dormer.cli.output;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Columns in a frame, with numbers to the right. The first rows are held back to find the widths. A
 * later value that is wider widens its column from there on, and none is ever cut.
 */
public final class TablePrinter implements Printer {
  private static final int SAMPLE_ROWS = 1000;
  private static final int SAMPLE_CHARACTERS = 1 << 20;

  /** A longer value overflows its column, or else every row would be padded to its length. */
  private static final int MAX_WIDTH = 200;

  private static final String[] PADDING = new String[MAX_WIDTH + 1];

  static {
    Arrays.setAll(PADDING, " "::repeat);
  }

  private final LineBuffer out;
  private final boolean header;
  private final String nullText;
  private final List<FormattedValue[]> sample = new ArrayList<>();
  private FormattedValue[] labels = {};
  private int[] widths = {};
  private boolean[] numeric = {};
  private long sampledCharacters;
  private boolean sampling;

  public TablePrinter(LineBuffer out, boolean header, String nullText) {
    this.out = out;
    this.header = header;
    this.nullText = nullText;
  }

  @Override
  public void start(List<String> names) {
    labels = names.stream().map(FormattedValue::text).toArray(FormattedValue[]::new);
    widths = new int[labels.length];
    numeric = new boolean[labels.length];
    sampledCharacters = 0;
    sampling = true;
    if (header) {
      measure(labels);
    }
  }

  @Override
  public void row(FormattedValue[] cells) throws IOException {
    if (!sampling) {
      write(cells);
      return;
    }
    measure(cells);
    sample.add(cells);
    if (sample.size() == SAMPLE_ROWS || sampledCharacters > SAMPLE_CHARACTERS) {
      writeSample();
    }
  }

  @Override
  public void finish() throws IOException {
    boolean empty = sampling && sample.isEmpty();
    if (sampling && (header || !empty)) {
      writeSample();
    }
    if (!empty) {
      rule();
    }
    out.flush();
  }

  private void measure(FormattedValue[] cells) {
    for (int i = 0; i < cells.length; i++) {
      numeric[i] |= cells[i].kind() == FormattedValue.Kind.NUMBER;
      sampledCharacters += cells[i].text().length();
      for (String line : linesOf(cells[i])) {
        widen(i, TerminalText.width(line));
      }
    }
  }

  private void widen(int column, int width) {
    widths[column] = Math.max(widths[column], Math.min(width, MAX_WIDTH));
  }

  private void writeSample() throws IOException {
    sampling = false;
    rule();
    if (header) {
      write(labels);
      rule();
    }
    for (FormattedValue[] cells : sample) {
      write(cells);
    }
    sample.clear();
  }

  /** Most rows are one line of printable ASCII, whose widths are their lengths. */
  private void write(FormattedValue[] cells) throws IOException {
    for (FormattedValue cell : cells) {
      if (cell.kind() != FormattedValue.Kind.NUMBER && !TerminalText.isPlain(textOf(cell))) {
        writeLines(cells);
        return;
      }
    }
    for (int i = 0; i < cells.length; i++) {
      String text = textOf(cells[i]);
      write(i, text, text.length(), /* continues= */ false);
    }
    out.line().append('|');
    out.endLine();
  }

  private void writeLines(FormattedValue[] cells) throws IOException {
    String[][] lines = new String[cells.length][];
    int height = 1;
    for (int i = 0; i < cells.length; i++) {
      lines[i] = linesOf(cells[i]);
      height = Math.max(height, lines[i].length);
    }
    for (int line = 0; line < height; line++) {
      for (int i = 0; i < cells.length; i++) {
        String text = line < lines[i].length ? lines[i][line] : "";
        write(i, text, TerminalText.width(text), line + 1 < lines[i].length);
      }
      out.line().append('|');
      out.endLine();
    }
  }

  private void write(int column, String text, int width, boolean continues) {
    widen(column, width);
    String padding = PADDING[Math.max(0, widths[column] - width)];
    out.line()
        .append("| ")
        .append(numeric[column] ? padding : text)
        .append(numeric[column] ? text : padding)
        .append(continues ? '+' : ' ');
  }

  private String[] linesOf(FormattedValue cell) {
    return TerminalText.escape(textOf(cell)).split("\n", -1);
  }

  private String textOf(FormattedValue cell) {
    return cell.kind() == FormattedValue.Kind.NULL ? nullText : cell.text();
  }

  private void rule() throws IOException {
    for (int width : widths) {
      out.line().append('+').append("-".repeat(width + 2));
    }
    out.line().append('+');
    out.endLine();
  }
}
