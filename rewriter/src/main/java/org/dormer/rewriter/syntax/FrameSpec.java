package org.dormer.rewriter.syntax;

import java.util.List;
import java.util.stream.Stream;
import org.dormer.evaluator.window.Frame;
import org.jspecify.annotations.Nullable;

/** A frame clause. */
public record FrameSpec(
    Frame.Unit unit, Edge start, Edge end, Frame.Exclusion exclusion, boolean excludeClause) {
  /** The places that a frame can start or end at, in row order. */
  public enum Place {
    UNBOUNDED_PRECEDING,
    PRECEDING,
    CURRENT_ROW,
    FOLLOWING,
    UNBOUNDED_FOLLOWING
  }

  /** One end of a frame. PRECEDING and FOLLOWING have an offset. */
  public record Edge(Place place, @Nullable Expr offset) {}

  /** The frame of a window that names none. */
  public static final FrameSpec DEFAULT =
      new FrameSpec(
          Frame.Unit.RANGE,
          new Edge(Place.UNBOUNDED_PRECEDING, null),
          new Edge(Place.CURRENT_ROW, null),
          Frame.Exclusion.NO_OTHERS,
          false);

  /** The offsets that may differ from row to row; of an INTERVAL, its amount. */
  public List<Expr> varyingAmounts() {
    return offsets().stream()
        .filter(Expr::readsRows)
        .map(offset -> offset.form() == Expr.Form.INTERVAL ? offset.operand(0) : offset)
        .toList();
  }

  public boolean isUnbounded() {
    return start.place() == Place.UNBOUNDED_PRECEDING && end.place() == Place.UNBOUNDED_FOLLOWING;
  }

  public List<Expr> offsets() {
    return Stream.of(start, end).flatMap(edge -> Stream.ofNullable(edge.offset())).toList();
  }
}
