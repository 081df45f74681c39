package org.dormer.evaluator.column;

import java.util.List;

/** The rows {@code [from, to)} of a vector. */
public record VectorSlice(Vector vector, int from, int to) {
  /** Copies slices, one after another, into one vector that has no spare room. */
  public static Vector concatenate(List<VectorSlice> slices) {
    if (slices.size() == 1 && slices.get(0).to - slices.get(0).from == 1) {
      return slices.get(0).vector.only(slices.get(0).from);
    }
    int size = 0;
    int heapSize = 0;
    HeapRange[] ranges = new HeapRange[slices.size()];
    for (int index = 0; index < ranges.length; index++) {
      VectorSlice slice = slices.get(index);
      ranges[index] = slice.heapRange();
      size = Math.addExact(size, slice.to - slice.from);
      heapSize = Math.addExact(heapSize, ranges[index].length());
    }
    byte[] kinds = new byte[size];
    long[] slots = new long[size];
    byte[] heap = new byte[heapSize];
    int kindSet = 0;
    int longest = 0;
    int row = 0;
    int offset = 0;
    for (int index = 0; index < ranges.length; index++) {
      VectorSlice slice = slices.get(index);
      HeapRange range = ranges[index];
      int count = slice.to - slice.from;
      System.arraycopy(slice.vector.kinds, slice.from, kinds, row, count);
      System.arraycopy(slice.vector.slots, slice.from, slots, row, count);
      System.arraycopy(slice.vector.heap(), range.start(), heap, offset, range.length());
      if (slice.vector.mayUseHeap()) {
        long move = (long) (offset - range.start()) << 32;
        for (int i = row; i < row + count; i++) {
          slots[i] += Vector.usesHeap(kinds[i]) ? move : 0;
        }
      }
      kindSet |= slice.vector.kindSet;
      longest = Math.max(longest, slice.vector.longest);
      row += count;
      offset += range.length();
    }
    return new Vector(kinds, slots, heap, kindSet, longest);
  }

  /** Values lie in the heap in the order of their rows, so the first and the last span them all. */
  private HeapRange heapRange() {
    int first = vector.mayUseHeap() ? from : to;
    while (first < to && !Vector.usesHeap(vector.kinds[first])) {
      first++;
    }
    if (first == to) {
      return new HeapRange(0, 0);
    }
    int last = to - 1;
    while (!Vector.usesHeap(vector.kinds[last])) {
      last--;
    }
    int start = vector.offset(first);
    return new HeapRange(start, vector.offset(last) + vector.length(last) - start);
  }

  private record HeapRange(int start, int length) {}
}
