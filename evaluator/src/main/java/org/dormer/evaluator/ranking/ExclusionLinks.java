package org.dormer.evaluator.ranking;

import java.util.function.LongUnaryOperator;
import org.dormer.evaluator.store.LongArray;

/**
 * Follows the links out of the rows that EXCLUDE leaves out, in one direction. The way is worked
 * out once for each row, so long as the gap's edge on that side stays where it is.
 */
final class ExclusionLinks {
  private static final long NO_EDGE = -1;

  private final RowSpan span;
  private final LongUnaryOperator link;

  /** 1 if the links lead back, and -1 if they lead forward. */
  private final int inward;

  /** By the distance from the edge. So many are known. */
  private final LongArray exits;

  private long known;
  private long edge = NO_EDGE;

  private ExclusionLinks(RowSpan span, LongUnaryOperator link, int inward, ScratchSpace scratch) {
    this.span = span;
    this.link = link;
    this.inward = inward;
    exits = scratch.scatteredArray();
  }

  static ExclusionLinks backward(RowSpan span, DuplicateLinks links, ScratchSpace scratch) {
    return new ExclusionLinks(span, links::previous, 1, scratch);
  }

  static ExclusionLinks forward(RowSpan span, DuplicateLinks links, ScratchSpace scratch) {
    return new ExclusionLinks(span, links::next, -1, scratch);
  }

  /** To be called whenever the links change. */
  void forget() {
    edge = NO_EDGE;
    exits.reset(0);
  }

  /** The nearest duplicate of a row beyond {@code outermost}, the gap's first or last row. */
  long from(long row, long outermost) {
    long nearest = link.applyAsLong(row);
    if (depth(nearest, outermost) < 0) {
      return nearest;
    }
    if (edge == NO_EDGE) {
      exits.reset(span.size());
    }
    if (edge != outermost) {
      edge = outermost;
      known = 0;
    }
    for (; known <= depth(nearest, edge); known++) {
      long linked = link.applyAsLong(edge + inward * known);
      exits.set(known, depth(linked, edge) < 0 ? linked : exits.get(depth(linked, edge)));
    }
    return exits.get(depth(nearest, edge));
  }

  /** How far into the gap a row is; negative if it is beyond the edge. */
  private long depth(long row, long outermost) {
    return inward * (row - outermost);
  }
}
