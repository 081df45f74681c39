package org.dormer.evaluator.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.dormer.evaluator.EvaluationException;
import org.dormer.evaluator.column.Vector;
import org.jspecify.annotations.Nullable;

/** The result of a {@link Concatenation} while it is being put together. */
final class ConcatBuffer {
  /** Well within what an array can hold. */
  private static final int MAX_BYTES = 1 << 30;

  private final byte[] opening;
  private final byte[] closing;
  private final @Nullable String empty;
  private final long maxBytes;
  private final long keptBytes;
  private byte[] text = new byte[64];
  private int length;
  private boolean started;
  private int markedLength;
  private boolean markedStarted;

  ConcatBuffer(Concatenation.Brackets brackets, long maxBytes, long keptBytes) {
    this.keptBytes = keptBytes;
    opening = brackets.opening().getBytes(UTF_8);
    closing = brackets.closing().getBytes(UTF_8);
    empty = brackets.empty();
    this.maxBytes = Math.min(maxBytes, MAX_BYTES);
  }

  void clear() {
    length = 0;
    started = false;
  }

  void mark() {
    markedLength = length;
    markedStarted = started;
  }

  /** Drops the values that were appended since {@link #mark}. */
  void returnToMark() {
    length = markedLength;
    started = markedStarted;
  }

  /** Appends a row's value, after its separator unless it is the first. */
  void append(Vector values, Vector separators, int row) {
    if (!started) {
      started = true;
      write(opening, 0, opening.length);
    } else if (!separators.isNull(row)) {
      write(separators.heap(), separators.offset(row), separators.length(row));
    }
    write(values.heap(), values.offset(row), values.length(row));
  }

  /** Adds the result as it stands. More values may follow. */
  void addTo(Vector results) {
    if (started) {
      write(closing, 0, closing.length);
      results.addText(text, 0, length);
      length -= closing.length;
    } else if (empty == null) {
      results.addNull();
    } else {
      results.addText(empty);
    }
  }

  private void write(byte[] bytes, int offset, int offered) {
    int count = (int) Math.min(offered, keptBytes - length);
    long needed = (long) length + count;
    if (needed > maxBytes) {
      throw new EvaluationException(
          EvaluationException.Reason.LIMIT_EXCEEDED,
          "A concatenation over a window is longer than " + maxBytes + " bytes.");
    }
    if (needed > text.length) {
      text = Arrays.copyOf(text, (int) Math.min(maxBytes, 2 * needed));
    }
    System.arraycopy(bytes, offset, text, length, count);
    length = (int) needed;
  }
}
