package org.dormer.evaluator.sort;

import org.dormer.evaluator.column.Kinds;
import org.dormer.evaluator.column.ValueOrder;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.spill.Workspace;

/**
 * Gives each value of one column a {@code long} code, such that a smaller code means a smaller
 * value. The codes hold only among the rows coded together, which lets them leave out whatever
 * those rows share. The code of a NULL is arbitrary.
 */
final class KeyCoder {
  /** The code of a string is this many of its bytes, and then their count. */
  private static final int PREFIX_BYTES = Long.BYTES - 1;

  private final int[] rows;
  private final long[] codes;
  private final Workspace workspace;

  /** The code of the value at {@code rows[i]} goes to {@code codes[i]}. */
  KeyCoder(int[] rows, long[] codes, Workspace workspace) {
    this.rows = rows;
    this.codes = codes;
    this.workspace = workspace;
  }

  /**
   * Codes {@code rows[from, to)}, and returns whether equal codes mean equal values.
   *
   * @param kinds the {@link Kinds} of those values other than NULL, of which there is some
   */
  boolean encode(Vector column, int kinds, int from, int to) {
    if (kinds == Kinds.INTEGER) {
      encodeIntegers(column, from, to);
      return true;
    }
    if ((kinds & ~Kinds.NUMBERS) == 0) {
      return encodeNumbers(column, from, to) || kinds == Kinds.REAL;
    }
    if (kinds == Kinds.TEXT || kinds == Kinds.BLOB) {
      return encodeRanks(column, from, to) || encodePrefixes(column, from, to);
    }
    for (int i = from; i < to; i++) {
      codes[i] = ValueOrder.classOf(column, rows[i]);
    }
    return false;
  }

  private void encodeIntegers(Vector column, int from, int to) {
    for (int i = from; i < to; i++) {
      codes[i] = column.integer(rows[i]);
    }
  }

  /** A signed code that ascends with the number. */
  static long code(double number) {
    long bits = Double.doubleToRawLongBits(number);
    return bits ^ ((bits >> (Long.SIZE - 1)) >>> 1);
  }

  private boolean encodeNumbers(Vector column, int from, int to) {
    boolean exact = true;
    for (int i = from; i < to; i++) {
      if (!column.isNull(rows[i])) {
        double number = ValueOrder.approximate(column, rows[i]);
        codes[i] = code(number);
        exact &= ValueOrder.isExact(number);
      }
    }
    return exact;
  }

  /** Codes strings by their rank among the distinct ones, unless there are too many of those. */
  private boolean encodeRanks(Vector column, int from, int to) {
    if (to - from < StringDictionary.MIN_ROWS) {
      return false;
    }
    StringDictionary dictionary = new StringDictionary(column, rows, codes);
    if (!dictionary.number(from, to)) {
      return false;
    }
    int[] ranks = dictionary.ranks(workspace);
    for (int i = from; i < to; i++) {
      codes[i] = ranks[(int) codes[i]];
    }
    return true;
  }

  /** Codes strings by the bytes that follow their common prefix. */
  private boolean encodePrefixes(Vector column, int from, int to) {
    int skipped = commonPrefix(column, from, to);
    int longest = 0;
    for (int i = from; i < to; i++) {
      int row = rows[i];
      if (!column.isNull(row)) {
        int rest = column.length(row) - skipped;
        long code = (column.word(row, skipped) & ~0xFFL) | Math.min(rest, PREFIX_BYTES);
        codes[i] = code ^ Long.MIN_VALUE;
        longest = Math.max(longest, rest);
      }
    }
    return longest <= PREFIX_BYTES;
  }

  private int commonPrefix(Vector column, int from, int to) {
    int first = from;
    while (column.isNull(rows[first])) {
      first++;
    }
    // This short loop often settles it, and if not it has drawn the strings into the cache.
    long model = column.word(rows[first], 0);
    long differing = 0;
    for (int i = first; i < to; i++) {
      differing |= column.isNull(rows[i]) ? 0 : column.word(rows[i], 0) ^ model;
    }
    boolean firstBytesDiffer = Long.numberOfLeadingZeros(differing) < Byte.SIZE;
    int length = firstBytesDiffer ? 0 : column.length(rows[first]);
    for (int i = first + 1; i < to && length > 0; i++) {
      if (!column.isNull(rows[i])) {
        length = ValueOrder.commonPrefix(column, rows[first], column, rows[i], length);
      }
    }
    return length;
  }
}
