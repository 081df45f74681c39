package org.dormer.evaluator.ranking;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.dormer.evaluator.sort.SortKey;
import org.jspecify.annotations.Nullable;

/** Keeps a set of the ranks that the current frame's rows have in some order. */
public final class OrderedFrame<S extends RankSet> {
  private final RowSpan span;
  private final List<Ranking> rankings = new ArrayList<>();
  private final S set;
  private final FrameTracker tracker;

  /**
   * Reads nothing yet.
   *
   * @param carriedColumns how many leading columns of the span the set can read by rank
   * @param uniqueness null to keep duplicates
   */
  public OrderedFrame(
      RowSpan span,
      List<SortKey> order,
      int carriedColumns,
      @Nullable DistinctKeys uniqueness,
      BiFunction<Ranking, ScratchSpace, S> factory,
      ScratchSpace scratch) {
    this.span = span;
    Ranking ordered = new Ranking(span, order, carriedColumns, scratch);
    rankings.add(ordered);
    set = factory.apply(ordered, scratch);
    Ranking tracked = ordered;
    RankSet target = set;
    if (uniqueness != null) {
      if (!uniqueness.columns().equals(order.stream().map(SortKey::column).toList())) {
        tracked = new Ranking(span, uniqueness.keys(), 0, scratch);
        rankings.add(tracked);
        target = new Translation(tracked, ordered, set);
      }
      target = new DistinctRanks(tracked, uniqueness.keepLast(), target, scratch);
    }
    tracker = new FrameTracker(span.frame(), tracked, target, scratch);
  }

  /** The set for the current row. It must be called for every row. */
  public S follow() {
    if (span.follow()) {
      rankings.forEach(Ranking::refresh);
      tracker.restart();
    } else {
      tracker.move();
    }
    return set;
  }

  /** Takes ranks of one ranking, and passes on those that the same rows have in another. */
  private record Translation(Ranking from, Ranking to, RankSet target) implements RankSet {
    @Override
    public void reset() {
      target.reset();
    }

    @Override
    public void add(long rank) {
      target.add(to.rank(from.row(rank)));
    }

    @Override
    public void remove(long rank) {
      target.remove(to.rank(from.row(rank)));
    }
  }
}
