package org.dormer.evaluator.function;

import java.util.List;
import org.dormer.evaluator.aggregate.Ranges;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.ranking.OrderedFrame;
import org.dormer.evaluator.ranking.RankScan;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.window.ColumnReader;
import org.dormer.evaluator.window.NonNullRows;
import org.dormer.evaluator.window.OrderKey;
import org.dormer.evaluator.window.WindowContext;
import org.dormer.evaluator.window.WindowFunction;
import org.jspecify.annotations.Nullable;

/**
 * GROUP_CONCAT, STRING_AGG and the JSON aggregates: joins the TEXT values that are not NULL. The
 * separator before a value is that of the value's own row, and a NULL one is empty.
 *
 * <p>For DISTINCT, wrap it in a {@link DistinctAggregate}. A JSON object with sorted names, in
 * which the last of equal names wins, is ordered by the names and wrapped with {@code keepLast}.
 *
 * @param order rows that it leaves tied, as all are if it is empty, stay in the window's order
 * @param maxBytes a longer result, its brackets included, is an error
 * @param keptBytes a result is cut after so many, even within a character
 */
public record Concatenation(
    Scalar value,
    Scalar separator,
    List<OrderKey> order,
    Brackets brackets,
    long maxBytes,
    long keptBytes)
    implements WindowFunction {
  public Concatenation(
      Scalar value, Scalar separator, List<OrderKey> order, Brackets brackets, long maxBytes) {
    this(value, separator, order, brackets, maxBytes, Long.MAX_VALUE);
  }

  /**
   * What stands around the values.
   *
   * @param empty the whole result if there are no values; null for NULL
   */
  public record Brackets(String opening, String closing, @Nullable String empty) {
    public static final Brackets NONE = new Brackets("", "", null);
  }

  @Override
  public Evaluation start(WindowContext context) {
    ConcatBuffer text = new ConcatBuffer(brackets, maxBytes, keptBytes);
    if (order.isEmpty() && !context.isDistinct()) {
      NonNullRows rows = context.nonNullRows(value, separator);
      return new InWindowOrder(context.frameAmong(rows), rows, text);
    }
    OrderedFrame<RankScan> frame = context.ordered(List.of(value, separator), order, RankScan::new);
    return results -> {
      RankScan rows = frame.follow();
      if (rows.hasChanged()) {
        text.clear();
        rows.read(text::append);
      }
      text.addTo(results);
    };
  }

  private static final class InWindowOrder implements Evaluation {
    private final Ranges frame;
    private final ColumnReader values;
    private final ColumnReader separators;
    private final ConcatBuffer text;

    /** The text begins with the values {@code [leadStart, leadEnd)}. */
    private long leadStart;

    private long leadEnd;

    InWindowOrder(Ranges frame, NonNullRows rows, ConcatBuffer text) {
      this.frame = frame;
      this.text = text;
      values = rows.values(0);
      separators = rows.values(1);
    }

    /** Keeps the last row's work on the frame's first range if that has only grown. */
    @Override
    public void addResult(Vector results) {
      frame.follow();
      if (frame.start(0) != leadStart || frame.end(0) < leadEnd) {
        leadStart = frame.start(0);
        leadEnd = leadStart;
        text.clear();
      } else {
        text.returnToMark();
      }
      append(leadEnd, frame.end(0));
      leadEnd = frame.end(0);
      text.mark();
      for (int range = 1; range < frame.ranges(); range++) {
        append(frame.start(range), frame.end(range));
      }
      text.addTo(results);
    }

    private void append(long from, long to) {
      for (long number = from; number < to; number++) {
        int index = values.seek(number);
        // The two are columns of one store, so a row has the same index in both.
        separators.seek(number);
        text.append(values.vector(), separators.vector(), index);
      }
    }
  }
}
