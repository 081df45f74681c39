package org.dormer.evaluator.column;

/**
 * Copies scattered values. Each step is a short loop of its own, so that the processor has many
 * cache misses under way at once.
 */
final class Gather {
  private Gather() {}

  static Vector gather(Vector source, int[] rows, int from, int to) {
    long[] slots = new long[to - from];
    long[] sourceSlots = source.slots;
    for (int i = 0; i < slots.length; i++) {
      slots[i] = sourceSlots[rows[from + i]];
    }
    int kindSet = source.kindSet;
    byte[] kinds;
    if (Integer.bitCount(kindSet) == 1) {
      kinds = Vector.filled(slots.length, Kinds.only(kindSet));
    } else {
      kinds = new byte[slots.length];
      kindSet = 0;
      for (int i = 0; i < kinds.length; i++) {
        kinds[i] = source.kinds[rows[from + i]];
        kindSet |= 1 << kinds[i];
      }
    }
    return (kindSet & Kinds.IN_HEAP) == 0
        ? new Vector(kinds, slots, Vector.NO_BYTES, kindSet, 0)
        : gatherBytes(source.heap(), kinds, slots, kindSet);
  }

  private static Vector gatherBytes(byte[] source, byte[] kinds, long[] slots, int kindSet) {
    int total = 0;
    int longest = 0;
    for (int i = 0; i < slots.length; i++) {
      int length = Vector.usesHeap(kinds[i]) ? (int) slots[i] : 0;
      total = Math.addExact(total, length);
      longest = Math.max(longest, length);
    }
    byte[] heap = new byte[total];
    // Copying the first byte of each value ahead of the rest draws them all into the cache.
    for (int i = 0, at = 0; i < slots.length; i++) {
      if (Vector.usesHeap(kinds[i]) && (int) slots[i] > 0) {
        heap[at] = source[(int) (slots[i] >>> 32)];
        at += (int) slots[i];
      }
    }
    int offset = 0;
    for (int i = 0; i < slots.length; i++) {
      if (Vector.usesHeap(kinds[i])) {
        int length = (int) slots[i];
        System.arraycopy(source, (int) (slots[i] >>> 32), heap, offset, length);
        slots[i] = (long) offset << 32 | length;
        offset += length;
      }
    }
    return new Vector(kinds, slots, heap, kindSet, longest);
  }
}
