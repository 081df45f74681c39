package org.dormer.evaluator.operator;

import java.util.Arrays;
import java.util.List;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.hash.KeySet;
import org.dormer.evaluator.spill.Reservation;
import org.dormer.evaluator.spill.Workspace;
import org.jspecify.annotations.Nullable;

/** For each partition, a score that {@code k} of its rows have reached. Lower is better. */
final class Cutoffs {
  /** Beyond the processor's cache, looking up a row's partition costs more than sorting the row. */
  private static final int MAX_PARTITIONS = 1 << 16;

  /** Bounds the partitions times {@code k}. */
  private static final int MAX_RANKS = 1 << 18;

  private final int k;
  private final boolean distinct;
  private final Reservation memory;
  private final KeySet partitions;

  /** Room for {@code 2k} scores a partition. When that is full, the better half stays. */
  private long[] scores = {};

  private int[] counts = {};
  private long[] cutoffs = {};

  /** With {@code distinct}, rows of the same score count as one. */
  Cutoffs(List<Integer> partitionBy, int k, boolean distinct, Workspace workspace) {
    this.k = k;
    this.distinct = distinct;
    memory = workspace.reserve();
    partitions = new KeySet(partitionBy, workspace.reserve());
  }

  /** The number of each row's partition, or null if there would be too many partitions. */
  int @Nullable [] partitionsOf(Batch batch) {
    if (!partitions.tryMakeRoom(batch)) {
      return null;
    }
    int[] numbers = partitions.add(batch);
    return partitions.size() <= counts.length || tryGrow() ? numbers : null;
  }

  /** Whether a row may be among the best, as far as is known. */
  boolean admits(int partition, long score) {
    return score <= cutoffs[partition];
  }

  /** Counts a row, and returns whether it is admitted. */
  boolean offer(int partition, long score) {
    long cutoff = cutoffs[partition];
    if (score < cutoff) {
      scores[partition * 2 * k + counts[partition]++] = score;
      if (counts[partition] == 2 * k) {
        tighten(partition);
      }
    }
    return score <= cutoff;
  }

  /** Forgets everything and gives back the memory. */
  void clear() {
    scores = new long[0];
    counts = new int[0];
    cutoffs = new long[0];
    partitions.clear();
    memory.clear();
  }

  /** Brings every cutoff up to date with the scores added. */
  void tighten() {
    for (int partition = 0; partition < counts.length; partition++) {
      tighten(partition);
    }
  }

  private boolean tryGrow() {
    int covered = counts.length;
    int limit = Math.min(MAX_PARTITIONS, MAX_RANKS / k);
    int capacity = Math.min(limit, Math.max(partitions.size(), 2 * covered));
    // Twice the growth pays for the old arrays too, while they are being copied.
    long bytes = 2L * (capacity - covered) * (2 * k + 2) * Long.BYTES;
    if (partitions.size() > limit || !memory.tryGrow(bytes)) {
      return false;
    }
    scores = Arrays.copyOf(scores, capacity * 2 * k);
    counts = Arrays.copyOf(counts, capacity);
    cutoffs = Arrays.copyOf(cutoffs, capacity);
    Arrays.fill(cutoffs, covered, capacity, Long.MAX_VALUE);
    return true;
  }

  private void tighten(int partition) {
    int start = partition * 2 * k;
    int end = start + counts[partition];
    Arrays.sort(scores, start, end);
    int kept = 0;
    for (int i = start; i < end && kept < k; i++) {
      if (!distinct || kept == 0 || scores[i] != scores[start + kept - 1]) {
        scores[start + kept++] = scores[i];
      }
    }
    counts[partition] = kept;
    if (kept == k) {
      cutoffs[partition] = scores[start + k - 1];
    }
  }
}
