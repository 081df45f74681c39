package org.dormer.evaluator.ranking;

import java.util.function.Supplier;
import org.dormer.evaluator.aggregate.Accumulator;
import org.dormer.evaluator.aggregate.DistinctStacks;
import org.dormer.evaluator.aggregate.Ranges;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.Vector;

/**
 * Aggregates one row for each key in the current frame, whatever the aggregate, so long as the
 * order of its rows does not matter. This is where the algorithm is chosen: two stacks serve one
 * range of rows that can stand in for their duplicates, and a tree serves all else.
 */
public final class DistinctFrame<A extends Accumulator<A>> {
  private final Span span;
  private final Ranges frame;
  private final Ranking ranking;
  private final ByRow previous;
  private final ByRow next;
  private final DistinctStacks<A> stacks;
  private final SubsetTree<A> tree;
  private final Tracker tracker;
  private boolean usesTree;

  /** The value that is aggregated is the span's first column. */
  public DistinctFrame(Span span, Uniqueness uniqueness, Supplier<A> factory, Scratch scratch) {
    this.span = span;
    frame = span.frame();
    ranking = new Ranking(span, uniqueness.keys(), 0, scratch);
    previous = new ByRow(span, ranking, this::rowBefore, scratch);
    next = new ByRow(span, ranking, this::rowAfter, scratch);
    stacks = new DistinctStacks<>(factory, new Links(previous, next));
    tree = new SubsetTree<>(span, ranking, factory, scratch);
    RankSet chosen = new OnePerKey(ranking, uniqueness.keepLast(), tree, scratch);
    tracker = new Tracker(frame, ranking, chosen, scratch);
  }

  /** The aggregate for the current row, not to be changed. It must be called for every row. */
  public A follow() {
    if (span.follow()) {
      restart();
    } else if (usesTree) {
      tracker.move();
    }
    return usesTree ? tree.total() : stacks.aggregate(frame.start(0), frame.end(0));
  }

  private void restart() {
    previous.forget();
    next.forget();
    ranking.refresh();
    usesTree = frame.hasGaps() || hasIntegersInBothForms();
    if (usesTree) {
      tracker.restart();
    } else {
      stacks.restart(frame.start(0));
    }
  }

  /** 1 and 1.0 are duplicates, yet which of them is kept decides the type of a sum. */
  private boolean hasIntegersInBothForms() {
    boolean integer = false;
    boolean wholeReal = false;
    try (Rows rows = span.rows()) {
      for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
        Vector values = batch.column(0);
        for (int row = 0; row < batch.size(); row++) {
          integer |= values.isInteger(row);
          wholeReal |= values.isReal(row) && values.real(row) == Math.rint(values.real(row));
        }
      }
    }
    return integer && wholeReal;
  }

  private long rowBefore(long rank) {
    return ranking.startsKey(rank) ? -1 : ranking.row(rank - 1);
  }

  private long rowAfter(long rank) {
    return ranking.startsKey(rank + 1) ? Long.MAX_VALUE : ranking.row(rank + 1);
  }

  private record Links(ByRow before, ByRow after) implements DistinctStacks.Links {
    @Override
    public long previous(long row) {
      return before.get(row);
    }

    @Override
    public long next(long row) {
      return after.get(row);
    }
  }
}
