package org.dormer.cli.output;

import java.io.IOException;

/** Gathers text, and passes it on in large pieces that end with a line. */
public final class LineBuffer {
  private static final int PIECE = 1 << 15;

  /** Where the text goes. */
  public interface Sink {
    void write(String lines) throws IOException;
  }

  private final Sink sink;
  private StringBuilder text = new StringBuilder();

  public LineBuffer(Sink sink) {
    this.sink = sink;
  }

  /** What to append the current line to. */
  StringBuilder line() {
    return text;
  }

  void endLine() throws IOException {
    if (text.append('\n').length() >= PIECE) {
      flush();
    }
  }

  void flush() throws IOException {
    sink.write(text.toString());
    // A builder that has once held a character beyond Latin-1 stays slow.
    text = new StringBuilder(Math.min(text.length(), PIECE) * 2);
  }
}
