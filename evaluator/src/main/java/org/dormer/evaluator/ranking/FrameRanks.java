package org.dormer.evaluator.ranking;

import org.dormer.evaluator.store.RowStore;

/** The ranks in the frame, in order. Finding one costs its distance from the one found last. */
public final class FrameRanks implements RankSet {
  private final Ranking ranking;
  private final ScratchSpace scratch;
  private final HierarchicalBitSet ranks;
  private long count;
  private long changes;

  /** The rank that was found last, which may have left since, and how many members are below it. */
  private long lastFound;

  private long below;

  public FrameRanks(Ranking ranking, ScratchSpace scratch) {
    this.ranking = ranking;
    this.scratch = scratch;
    ranks = new HierarchicalBitSet(scratch);
  }

  public long count() {
    return count;
  }

  /** A number that stays the same only while the members do. */
  public long version() {
    return changes;
  }

  /** The carried columns of the member that has {@code index} members before it. */
  public RowStore.Cursor seek(long index) {
    for (; below > index; below--) {
      scratch.step();
      lastFound = ranks.floor(lastFound - 1);
    }
    for (lastFound = ranks.ceiling(lastFound); below < index; below++) {
      scratch.step();
      lastFound = ranks.ceiling(lastFound + 1);
    }
    return ranking.seek(lastFound);
  }

  @Override
  public void reset() {
    ranks.reset(ranking.size());
    count = 0;
    lastFound = 0;
    below = 0;
    changes++;
  }

  @Override
  public void add(long rank) {
    ranks.add(rank);
    count++;
    below += rank < lastFound ? 1 : 0;
    changes++;
  }

  @Override
  public void remove(long rank) {
    ranks.remove(rank);
    count--;
    below -= rank < lastFound ? 1 : 0;
    changes++;
  }
}
