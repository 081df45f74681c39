package org.dormer.evaluator.operator;

import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.hash.KeyIndex;
import org.dormer.evaluator.sort.SortKey;
import org.dormer.evaluator.spill.Workspace;

/** Picks the best rows of each partition of a batch, by a quicksort that stops when it has them. */
final class QuickSelect {
  /** The memory that a selection takes for each row. */
  static final int BYTES_PER_ROW = KeyIndex.BYTES_PER_ROW + 2 * Integer.BYTES + 1;

  private static final int MAX_PIVOT_SAMPLES = 32;

  private final Batch batch;
  private final SortKey[] keys;
  private final Vector[] values;
  private final TopRows.Ties ties;
  private final Workspace workspace;
  private final boolean[] chosen;

  /** The rows of the partition at hand. */
  private final int[] rows;

  private int workSinceCheckpoint;

  QuickSelect(Batch batch, List<SortKey> orderBy, TopRows.Ties ties, Workspace workspace) {
    this.batch = batch;
    this.ties = ties;
    this.workspace = workspace;
    keys = orderBy.toArray(new SortKey[0]);
    values = orderBy.stream().map(key -> batch.column(key.column())).toArray(Vector[]::new);
    chosen = new boolean[batch.size()];
    rows = new int[batch.size()];
  }

  /** The rows whose rank is at most {@code k}, ascending. */
  int[] best(List<Integer> partitionBy, long k) {
    KeyIndex partitions = new KeyIndex(batch.project(partitionBy), workspace);
    partitions.firstRows().forEach(first -> choosePartition(partitions, first, k));
    return IntStream.range(0, chosen.length).filter(row -> chosen[row]).toArray();
  }

  private void choosePartition(KeyIndex partitions, int first, long k) {
    int count = 0;
    for (int row = first; row != KeyIndex.NONE; row = partitions.next(row)) {
      rows[count++] = row;
    }
    if (count <= k) {
      chooseAll(0, count);
    } else {
      choose(0, count, (int) k);
    }
  }

  /** Chooses the first {@code ranks} ranks of {@code rows[from, to)}; returns how many are left. */
  private int choose(int from, int to, int ranks) {
    boolean dense = ties == TopRows.Ties.DENSE_RANK;
    while (ranks > 0 && from < to) {
      if (!dense && to - from <= ranks) {
        chooseAll(from, to);
        return ranks - (to - from);
      }
      account(to - from);
      int pivot = pivot(from, to, ranks);
      int peers = from;
      int worse = to;
      for (int i = from; i < worse; ) {
        int order = compare(rows[i], pivot);
        if (order > 0) {
          swap(i, --worse);
        } else if (order < 0) {
          swap(i++, peers++);
        } else {
          i++;
        }
      }
      ranks = choose(from, peers, ranks);
      if (ranks > 0) {
        chooseAll(peers, worse);
        ranks -= dense ? 1 : worse - peers;
      }
      from = worse;
    }
    return ranks;
  }

  /** The best of a few random rows: the fewer are wanted, the more it should leave behind it. */
  private int pivot(int from, int to, int ranks) {
    ThreadLocalRandom random = ThreadLocalRandom.current();
    int pivot = rows[random.nextInt(from, to)];
    for (int left = Math.min(MAX_PIVOT_SAMPLES, (to - from) / ranks / 3); left > 0; left--) {
      int row = rows[random.nextInt(from, to)];
      pivot = compare(row, pivot) < 0 ? row : pivot;
    }
    return pivot;
  }

  private int compare(int a, int b) {
    for (int key = 0; key < keys.length; key++) {
      int order = keys[key].compare(values[key], a, values[key], b);
      if (order != 0) {
        return order;
      }
    }
    return ties == TopRows.Ties.ROW_NUMBER ? a - b : 0;
  }

  private void chooseAll(int from, int to) {
    for (int i = from; i < to; i++) {
      chosen[rows[i]] = true;
    }
  }

  private void swap(int i, int j) {
    int row = rows[i];
    rows[i] = rows[j];
    rows[j] = row;
  }

  private void account(int work) {
    workSinceCheckpoint += work;
    if (workSinceCheckpoint >= Batch.TARGET_ROWS) {
      workSinceCheckpoint = 0;
      workspace.checkpoint();
    }
  }
}
