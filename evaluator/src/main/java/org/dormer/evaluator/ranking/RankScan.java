package org.dormer.evaluator.ranking;

import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.store.RowStore;

/**
 * The ranks in the frame, for reading all of them in order. Their rows carry two columns.
 *
 * <p>With DISTINCT, a few rows may be scattered over a long span, each on another page on disk.
 * Those are copied as they are read, so that the next reading fetches only what is new.
 */
public final class RankScan implements RankSet {
  /** Takes the carried columns of one row. */
  @FunctionalInterface
  public interface Reader {
    void read(Vector first, Vector second, int row);
  }

  /** The copies are outside the budget. Rows that come after so many bytes are not copied. */
  private static final int MAX_COPIED_BYTES = Batch.TARGET_BYTES;

  /** Rows are sparse if the span has this many times as many. */
  private static final int MIN_SPREAD = 64;

  private record Copies(Vector ranks, Vector first, Vector second) {
    Copies() {
      this(new Vector(0), new Vector(0), new Vector(0));
    }

    void offer(long rank, Vector firsts, Vector seconds, int row) {
      if (ranks.byteSize() + first.byteSize() + second.byteSize() < MAX_COPIED_BYTES) {
        ranks.addInteger(rank);
        first.add(firsts, row);
        second.add(seconds, row);
      }
    }
  }

  private final Ranking ranking;
  private final ScratchSpace scratch;
  private final HierarchicalBitSet ranks;
  private Copies copies = new Copies();
  private long count;
  private boolean changed;

  public RankScan(Ranking ranking, ScratchSpace scratch) {
    this.ranking = ranking;
    this.scratch = scratch;
    ranks = new HierarchicalBitSet(scratch);
  }

  /** Whether the rows may differ from those that were read last. */
  public boolean hasChanged() {
    return changed;
  }

  public void read(Reader reader) {
    changed = false;
    if (ranking.size() > Batch.TARGET_ROWS && count <= ranking.size() / MIN_SPREAD) {
      readAndCopy(reader);
      return;
    }
    for (long rank = ranks.ceiling(0);
        rank != HierarchicalBitSet.NONE;
        rank = ranks.ceiling(rank + 1)) {
      scratch.step();
      RowStore.Cursor row = ranking.seek(rank);
      reader.read(row.column(0), row.column(1), row.index());
    }
  }

  @Override
  public void reset() {
    ranks.reset(ranking.size());
    copies = new Copies();
    count = 0;
    changed = true;
  }

  @Override
  public void add(long rank) {
    ranks.add(rank);
    count++;
    changed = true;
  }

  @Override
  public void remove(long rank) {
    ranks.remove(rank);
    count--;
    changed = true;
  }

  private void readAndCopy(Reader reader) {
    Copies old = copies;
    copies = new Copies();
    int index = 0;
    for (long rank = ranks.ceiling(0);
        rank != HierarchicalBitSet.NONE;
        rank = ranks.ceiling(rank + 1)) {
      scratch.step();
      while (index < old.ranks.size() && old.ranks.integer(index) < rank) {
        index++;
      }
      if (index < old.ranks.size() && old.ranks.integer(index) == rank) {
        reader.read(old.first, old.second, index);
        copies.offer(rank, old.first, old.second, index);
      } else {
        RowStore.Cursor row = ranking.seek(rank);
        reader.read(row.column(0), row.column(1), row.index());
        copies.offer(rank, row.column(0), row.column(1), row.index());
      }
    }
  }
}
