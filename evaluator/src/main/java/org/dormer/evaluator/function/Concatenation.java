package org.dormer.evaluator.function;

import java.util.Arrays;
import org.dormer.evaluator.EvaluationException;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.window.FrameRows;
import org.dormer.evaluator.window.NonNullRows;
import org.dormer.evaluator.window.Values;
import org.dormer.evaluator.window.WindowContext;
import org.dormer.evaluator.window.WindowFunction;

/**
 * GROUP_CONCAT and STRING_AGG of TEXT values. The separator before a value is that of the value's
 * own row, and a NULL one is empty.
 *
 * @param maxBytes a longer result is an error
 */
public record Concatenation(Scalar value, Scalar separator, long maxBytes)
    implements WindowFunction {
  /** Well within what an array can hold. */
  private static final int MAX_BYTES = 1 << 30;

  @Override
  public Evaluation start(WindowContext context) {
    return new Joiner(
        context.frame(), context.nonNullRows(value, separator), Math.min(maxBytes, MAX_BYTES));
  }

  private static final class Joiner implements Evaluation {
    private final FrameRows frame;
    private final Values startNumbers;
    private final Values endNumbers;
    private final Values values;
    private final Values separators;
    private final long maxBytes;
    private byte[] text = new byte[64];
    private int length;

    /** The text begins with the values {@code [leadStart, leadEnd)}, in so many bytes. */
    private long leadStart;

    private long leadEnd;
    private int leadLength;

    Joiner(FrameRows frame, NonNullRows rows, long maxBytes) {
      this.frame = frame;
      this.maxBytes = maxBytes;
      startNumbers = rows.numbers();
      endNumbers = rows.numbers();
      values = rows.values(0);
      separators = rows.values(1);
    }

    @Override
    public void addResult(Vector results) {
      frame.follow();
      joinLead(startNumbers.integer(frame.start(0)), endNumbers.integer(frame.end(0)));
      boolean started = leadEnd > leadStart;
      for (int range = 1; range < frame.ranges(); range++) {
        long end = endNumbers.integer(frame.end(range));
        for (long number = startNumbers.integer(frame.start(range)); number < end; number++) {
          append(number, started);
          started = true;
        }
      }
      if (started) {
        results.addText(text, 0, length);
      } else {
        results.addNull();
      }
    }

    /** Joins the frame's first range, keeping the last row's work if the range has only grown. */
    private void joinLead(long start, long end) {
      if (start != leadStart || end < leadEnd) {
        leadStart = start;
        leadEnd = start;
        leadLength = 0;
      }
      length = leadLength;
      for (; leadEnd < end; leadEnd++) {
        append(leadEnd, leadEnd > leadStart);
      }
      leadLength = length;
    }

    private void append(long number, boolean separated) {
      if (separated) {
        append(separators, number);
      }
      append(values, number);
    }

    private void append(Values source, long number) {
      int index = source.seek(number);
      Vector vector = source.vector();
      if (vector.isNull(index)) {
        return;
      }
      long needed = (long) length + vector.length(index);
      if (needed > maxBytes) {
        throw new EvaluationException(
            EvaluationException.Reason.LIMIT_EXCEEDED,
            "A concatenation over a window is longer than " + maxBytes + " bytes.");
      }
      if (needed > text.length) {
        text = Arrays.copyOf(text, (int) Math.min(maxBytes, 2 * needed));
      }
      System.arraycopy(vector.heap(), vector.offset(index), text, length, vector.length(index));
      length = (int) needed;
    }
  }
}
