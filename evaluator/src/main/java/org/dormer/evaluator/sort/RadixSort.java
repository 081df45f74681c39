package org.dormer.evaluator.sort;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.spill.Workspace;

/** Sorts distinct non-negative longs, most significant digit first. */
final class RadixSort {
  private static final int INSERTION_LIMIT = 32;

  /** With more buckets than this allows, the places being written no longer stay in the cache. */
  private static final int MAX_DIGIT_BITS = 11;

  private final long[] values;
  private final long[] scratch;
  private final Workspace workspace;
  private final List<int[]> bucketsByDepth = new ArrayList<>();

  RadixSort(long[] values, long[] scratch, Workspace workspace) {
    this.values = values;
    this.scratch = scratch;
    this.workspace = workspace;
  }

  /** The number of bits that tell {@code count} things apart. */
  static int bitsFor(int count) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(count - 1);
  }

  void sort(int from, int to) {
    if (to - from <= INSERTION_LIMIT) {
      insertionSort(from, to);
    } else {
      sort(from, to, 0);
    }
  }

  private void sort(int from, int to, int depth) {
    long varying = 0;
    long descents = 0;
    for (int i = from + 1; i < to; i++) {
      varying |= values[i] ^ values[i - 1];
      descents |= values[i] - values[i - 1];
    }
    // Scattering keeps the order within a bucket, so this also ends the work on sorted parts.
    if (descents >= 0) {
      return;
    }
    if (to - from >= Batch.TARGET_ROWS) {
      workspace.checkpoint();
    }
    int digitBits = Math.min(MAX_DIGIT_BITS, bitsFor(to - from));
    int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(varying) - digitBits);
    int[] ends = buckets(depth, 1 << digitBits);
    int largest = scatter(from, to, shift, (1 << digitBits) - 1, ends);
    // Neighbouring small buckets are finished in one sweep, as no value has far to move.
    int unsorted = from;
    int start = from;
    for (int bucket = 0; largest > INSERTION_LIMIT && start < to; start = ends[bucket++]) {
      if (ends[bucket] - start > INSERTION_LIMIT) {
        insertionSort(unsorted, start);
        sort(start, ends[bucket], depth + 1);
        unsorted = ends[bucket];
      }
    }
    insertionSort(unsorted, to);
  }

  /** Groups by one digit, leaves where each bucket ends, and returns the size of the largest. */
  private int scatter(int from, int to, int shift, int mask, int[] ends) {
    for (int i = from; i < to; i++) {
      ends[(int) (values[i] >>> shift) & mask]++;
    }
    int largest = 0;
    int start = from;
    for (int bucket = 0; bucket <= mask; bucket++) {
      int size = ends[bucket];
      largest = Math.max(largest, size);
      ends[bucket] = start;
      start += size;
    }
    for (int i = from; i < to; i++) {
      long value = values[i];
      scratch[ends[(int) (value >>> shift) & mask]++] = value;
    }
    System.arraycopy(scratch, from, values, from, to - from);
    return largest;
  }

  private int[] buckets(int depth, int count) {
    if (depth == bucketsByDepth.size()) {
      bucketsByDepth.add(new int[count]);
    } else if (bucketsByDepth.get(depth).length < count) {
      bucketsByDepth.set(depth, new int[count]);
    } else {
      Arrays.fill(bucketsByDepth.get(depth), 0, count, 0);
    }
    return bucketsByDepth.get(depth);
  }

  private void insertionSort(int from, int to) {
    for (int i = from + 1; i < to; i++) {
      long value = values[i];
      int place = i;
      while (place > from && values[place - 1] > value) {
        values[place] = values[place - 1];
        place--;
      }
      values[place] = value;
    }
  }
}
