package org.dormer.evaluator.ranking;

import org.dormer.evaluator.store.LongArray;
import org.dormer.evaluator.store.RowStore;
import org.jspecify.annotations.Nullable;

/**
 * How often each key is in the frame. Only the keys that the span has more than once are counted,
 * and they are numbered without gaps, so that the counters are few.
 */
public final class Frequencies implements RankSet {
  private final Ranking ranking;
  private final ScratchSpace scratch;
  private final HierarchicalBitSet members;
  private final MaxCounterTree counters;

  /** The lowest rank of each counted key: as a set, and by the key's number. */
  private final HierarchicalBitSet counted;

  private final LongArray keyStarts;

  /** For each block of 64 ranks, how many counted keys start before it. */
  private final LongArray countedBefore;

  public Frequencies(Ranking ranking, ScratchSpace scratch) {
    this.ranking = ranking;
    this.scratch = scratch;
    members = new HierarchicalBitSet(scratch);
    counters = new MaxCounterTree(scratch);
    counted = new HierarchicalBitSet(scratch);
    keyStarts = scratch.sequentialArray();
    countedBefore = scratch.scatteredArray();
  }

  /**
   * The carried columns of the frame's first row with the commonest key, or null if the frame is
   * empty. Of keys that are equally common, the first in the ranking wins.
   */
  public RowStore.@Nullable Cursor seekCommonest() {
    long rank = members.ceiling(counters.highest() > 1 ? keyStarts.get(counters.leader()) : 0);
    return rank == HierarchicalBitSet.NONE ? null : ranking.seek(rank);
  }

  @Override
  public void reset() {
    long size = ranking.size();
    members.reset(size);
    counted.reset(size);
    countedBefore.reset(size / Long.SIZE + 1);
    long keys = 0;
    for (long rank = 0; rank < size; rank++) {
      scratch.step();
      if (rank % Long.SIZE == 0) {
        countedBefore.set(rank / Long.SIZE, keys);
      }
      if (ranking.startsKey(rank) && !ranking.startsKey(rank + 1)) {
        counted.add(rank);
        keys++;
      }
    }
    counters.reset(keys);
    keyStarts.reset(keys);
    for (long key = 0, rank = -1; key < keys; key++) {
      scratch.step();
      rank = counted.ceiling(rank + 1);
      keyStarts.set(key, rank);
    }
  }

  @Override
  public void add(long rank) {
    members.add(rank);
    if (isCounted(rank)) {
      counters.increment(keyOf(rank));
    }
  }

  @Override
  public void remove(long rank) {
    members.remove(rank);
    if (isCounted(rank)) {
      counters.decrement(keyOf(rank));
    }
  }

  private boolean isCounted(long rank) {
    return !ranking.startsKey(rank) || !ranking.startsKey(rank + 1);
  }

  private long keyOf(long rank) {
    return countedBefore.get(rank / Long.SIZE) + counted.countInBlock(rank) - 1;
  }
}
