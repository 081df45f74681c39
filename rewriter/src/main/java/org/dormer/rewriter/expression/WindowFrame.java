package org.dormer.rewriter.expression;

import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.window.Bound;
import org.dormer.evaluator.window.Frame;
import org.jspecify.annotations.Nullable;

/** The rows of its partition that a window function reads for each row. */
public record WindowFrame(Frame.Unit unit, Edge start, Edge end, Frame.Exclusion exclusion) {
  public static final WindowFrame WHOLE_PARTITION =
      new WindowFrame(Frame.Unit.ROWS, Edge.UNBOUNDED, Edge.UNBOUNDED, Frame.Exclusion.NO_OTHERS);

  /** How the place of an edge is given. */
  public enum Measure {
    UNBOUNDED,
    CURRENT_ROW,
    /** As a constant number of rows or groups. */
    COUNT,
    /** As a number of rows or groups that each row has for itself. */
    COUNT_PER_ROW,
    /** As a value of the order key, which never moves back from one row to the next. */
    RISING_VALUE,
    /** As any value of the order key. */
    VALUE
  }

  /**
   * The start or the end of a frame.
   *
   * @param operand the count or the value
   */
  public record Edge(Measure measure, boolean preceding, @Nullable Term operand) {
    public static final Edge UNBOUNDED = new Edge(Measure.UNBOUNDED, false, null);
    public static final Edge CURRENT_ROW = new Edge(Measure.CURRENT_ROW, false, null);

    private Bound bind(Iterator<Scalar> operands) {
      return switch (measure) {
        case UNBOUNDED -> new Bound.Unbounded();
        case CURRENT_ROW -> new Bound.CurrentRow();
        case COUNT ->
            new Bound.Offset(
                (preceding ? -1 : 1)
                    * operands.next().evaluate(new Batch(List.of(), 1)).integer(0));
        case COUNT_PER_ROW -> new Bound.PerRow(operands.next(), preceding);
        case RISING_VALUE -> new Bound.Value(operands.next(), /* monotonic= */ true);
        case VALUE -> new Bound.Value(operands.next(), /* monotonic= */ false);
      };
    }
  }

  /** Those of the start, then of the end. */
  public List<Term> operands() {
    return Stream.of(start, end).flatMap(edge -> Stream.ofNullable(edge.operand())).toList();
  }

  /** Without an order, all the rows are peers. */
  public boolean isWholePartition(boolean ordered) {
    return exclusion == Frame.Exclusion.NO_OTHERS
        && Stream.of(start, end)
            .allMatch(
                edge ->
                    edge.equals(Edge.UNBOUNDED)
                        || (edge.equals(Edge.CURRENT_ROW) && unit != Frame.Unit.ROWS && !ordered));
  }

  /** Whether the frame may hold only some of the rows with equal keys. */
  boolean splitsPeers() {
    return unit == Frame.Unit.ROWS && !(start.equals(Edge.UNBOUNDED) && end.equals(Edge.UNBOUNDED));
  }

  /** The evaluator's frame, given the code for the {@link #operands}. */
  public Frame bind(List<Scalar> operands) {
    Iterator<Scalar> each = operands.iterator();
    return new Frame(unit, start.bind(each), end.bind(each), exclusion);
  }
}
