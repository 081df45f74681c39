package org.dormer.evaluator.sort;

import java.util.Arrays;
import java.util.List;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Kinds;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.spill.Workspace;

/**
 * Packs the codes of as many keys as fit into one non-negative {@code long} for each row, above the
 * row's number. Each key takes only the bits that the range of its codes needs.
 */
final class KeyPacker {
  /** Fewer bits than this are not worth a pass over another key. */
  private static final int MIN_BITS = 4;

  /** What the packed bits mean. */
  static final class Layout {
    /**
     * For each bit, the key that it belongs to; {@link #settledKeys} for those of the row number.
     */
    private final char[] keyOfBit = new char[Long.SIZE];

    /** Rows that agree on all bits but the row number are equal in this many leading keys. */
    int settledKeys() {
      return keyOfBit[0];
    }

    /** The number of leading keys that two rows are known to share. */
    int sharedKeys(long a, long b) {
      return keyOfBit[Long.SIZE - 1 - Long.numberOfLeadingZeros(a ^ b)];
    }
  }

  private final Batch source;
  private final List<SortKey> keys;
  private final int[] rows;
  private final long[] entries;
  private final long[] codes;
  private final KeyCoder coder;

  /** The row at {@code rows[i]} is packed into {@code entries[i]}. */
  KeyPacker(
      Batch source,
      List<SortKey> keys,
      int[] rows,
      long[] entries,
      long[] scratch,
      Workspace workspace) {
    this.source = source;
    this.keys = keys;
    this.rows = rows;
    this.entries = entries;
    codes = scratch;
    coder = new KeyCoder(rows, codes, workspace);
  }

  /** Packs the rows {@code [from, to)}, which are equal in the keys before {@code firstKey}. */
  Layout pack(int from, int to, int firstKey) {
    for (int i = from; i < to; i++) {
      entries[i] = rows[i];
    }
    Layout layout = new Layout();
    int floor = RadixSort.bitsFor(source.size());
    int top = Long.SIZE - 1;
    int index = firstKey;
    for (; index < keys.size() && top - floor >= MIN_BITS; index++) {
      SortKey key = keys.get(index);
      int kinds = source.column(key.column()).kindsAt(rows, from, to);
      if (kinds == Kinds.NULL) {
        continue;
      }
      Arrays.fill(layout.keyOfBit, 0, top, (char) index);
      boolean exact = coder.encode(source.column(key.column()), kinds & ~Kinds.NULL, from, to);
      if ((kinds & Kinds.NULL) != 0) {
        packNulls(key, from, to, --top);
      }
      top = packCodes(key.descending(), from, to, top, floor);
      if (!exact || top < floor) {
        break;
      }
    }
    Arrays.fill(layout.keyOfBit, 0, floor, (char) index);
    return layout;
  }

  /** Spends a bit on NULLs, and gives them all one code that does not widen the range. */
  private void packNulls(SortKey key, int from, int to, int bit) {
    Vector column = source.column(key.column());
    int present = from;
    while (column.isNull(rows[present])) {
      present++;
    }
    long filler = codes[present];
    for (int i = from; i < to; i++) {
      boolean isNull = column.isNull(rows[i]);
      codes[i] = isNull ? filler : codes[i];
      entries[i] |= isNull == key.nullsFirst() ? 0 : 1L << bit;
    }
  }

  /**
   * Puts the codes just below bit {@code top}, and returns the bit where they would end. If that is
   * below {@code floor}, their low bits have been cut off.
   */
  private int packCodes(boolean descending, int from, int to, int top, int floor) {
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    for (int i = from; i < to; i++) {
      min = Math.min(min, codes[i]);
      max = Math.max(max, codes[i]);
    }
    int bottom = top - (Long.SIZE - Long.numberOfLeadingZeros(max - min));
    int cut = Math.max(0, floor - bottom);
    long flip = descending ? -1 : 0;
    long base = descending ? ~max : min;
    if (min != max) {
      for (int i = from; i < to; i++) {
        entries[i] |= (((codes[i] ^ flip) - base) >>> cut) << (bottom + cut);
      }
    }
    return bottom;
  }
}
