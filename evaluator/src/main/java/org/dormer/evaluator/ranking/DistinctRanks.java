package org.dormer.evaluator.ranking;

/** Passes on, of the rows in the frame that have equal keys, only the first or only the last. */
final class DistinctRanks implements RankSet {
  private final Ranking ranking;
  private final boolean keepLast;
  private final RankSet chosen;
  private final HierarchicalBitSet members;

  DistinctRanks(Ranking ranking, boolean keepLast, RankSet chosen, ScratchSpace scratch) {
    this.ranking = ranking;
    this.keepLast = keepLast;
    this.chosen = chosen;
    members = new HierarchicalBitSet(scratch);
  }

  @Override
  public void reset() {
    members.reset(ranking.size());
    chosen.reset();
  }

  @Override
  public void add(long rank) {
    members.add(rank);
    if (equal(rank, keepLast) == HierarchicalBitSet.NONE) {
      long displaced = equal(rank, !keepLast);
      if (displaced != HierarchicalBitSet.NONE) {
        chosen.remove(displaced);
      }
      chosen.add(rank);
    }
  }

  @Override
  public void remove(long rank) {
    members.remove(rank);
    if (equal(rank, keepLast) == HierarchicalBitSet.NONE) {
      chosen.remove(rank);
      long heir = equal(rank, !keepLast);
      if (heir != HierarchicalBitSet.NONE) {
        chosen.add(heir);
      }
    }
  }

  /** The nearest later or earlier member with the same key, if there is one. */
  private long equal(long rank, boolean later) {
    if (later) {
      long member = members.ceiling(rank + 1);
      return member < ranking.keyEnd(rank) ? member : HierarchicalBitSet.NONE;
    }
    long member = members.floor(rank - 1);
    return member >= ranking.keyStart(rank) ? member : HierarchicalBitSet.NONE;
  }
}
