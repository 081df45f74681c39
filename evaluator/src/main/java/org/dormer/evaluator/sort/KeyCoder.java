package org.dormer.evaluator.sort;

import java.util.Arrays;
import java.util.List;
import org.dormer.evaluator.column.ChunkedVector;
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

  private final RowPool pool;
  private final int[] addresses;
  private final long[] codes;
  private final Workspace workspace;

  /** The code of the value at {@code addresses[i]} goes to {@code codes[i]}. */
  KeyCoder(RowPool pool, int[] addresses, long[] codes, Workspace workspace) {
    this.pool = pool;
    this.addresses = addresses;
    this.codes = codes;
    this.workspace = workspace;
  }

  /**
   * Codes the rows {@code [from, to)}, and returns whether equal codes mean equal values.
   *
   * @param kinds the {@link Kinds} of those values other than NULL, of which there is some
   */
  boolean encode(int columnIndex, int kinds, int from, int to) {
    ChunkedVector column = pool.column(columnIndex);
    if (kinds == Kinds.INTEGER) {
      encodeIntegers(column, from, to);
      return true;
    }
    if ((kinds & ~Kinds.NUMBERS) == 0) {
      return encodeNumbers(column, from, to) || kinds == Kinds.REAL;
    }
    if (kinds == Kinds.TEXT || kinds == Kinds.BLOB) {
      return encodeRanks(columnIndex, from, to) || encodePrefixes(column, from, to);
    }
    for (int i = from; i < to; i++) {
      codes[i] = ValueOrder.classOf(column.vector(addresses[i]), column.row(addresses[i]));
    }
    return false;
  }

  private void encodeIntegers(ChunkedVector column, int from, int to) {
    for (int i = from; i < to; i++) {
      codes[i] = column.integer(addresses[i]);
    }
  }

  private boolean encodeNumbers(ChunkedVector column, int from, int to) {
    boolean exact = true;
    for (int i = from; i < to; i++) {
      Vector vector = column.vector(addresses[i]);
      int row = column.row(addresses[i]);
      if (!vector.isNull(row)) {
        double number = ValueOrder.approximate(vector, row);
        long bits = Double.doubleToRawLongBits(number);
        codes[i] = bits ^ ((bits >> (Long.SIZE - 1)) >>> 1);
        exact &= ValueOrder.isExact(number);
      }
    }
    return exact;
  }

  /** Codes strings by their rank among the distinct ones, unless there are too many of those. */
  private boolean encodeRanks(int columnIndex, int from, int to) {
    if (to - from < StringDictionary.MIN_ROWS) {
      return false;
    }
    ChunkedVector column = pool.column(columnIndex);
    StringDictionary dictionary = new StringDictionary(column);
    if (!dictionary.number(addresses, codes, from, to)) {
      return false;
    }
    int[] distinct = dictionary.addresses();
    RowOrder order = new RowOrder(List.of(SortKey.ascending(columnIndex)));
    // The distinct strings are in the order in which they were numbered, so their addresses ascend.
    int[] sorted = distinct.clone();
    RowSorter.sort(pool, sorted, order, workspace);
    int[] ranks = new int[distinct.length];
    for (int rank = 0; rank < sorted.length; rank++) {
      ranks[Arrays.binarySearch(distinct, sorted[rank])] = rank;
    }
    for (int i = from; i < to; i++) {
      codes[i] = ranks[(int) codes[i]];
    }
    return true;
  }

  /** Codes strings by the bytes that follow their common prefix. */
  private boolean encodePrefixes(ChunkedVector column, int from, int to) {
    int skipped = commonPrefix(column, from, to);
    int longest = 0;
    for (int i = from; i < to; i++) {
      Vector vector = column.vector(addresses[i]);
      int row = column.row(addresses[i]);
      if (!vector.isNull(row)) {
        int rest = vector.length(row) - skipped;
        long code = (vector.word(row, skipped) & ~0xFFL) | Math.min(rest, PREFIX_BYTES);
        codes[i] = code ^ Long.MIN_VALUE;
        longest = Math.max(longest, rest);
      }
    }
    return longest <= PREFIX_BYTES;
  }

  private int commonPrefix(ChunkedVector column, int from, int to) {
    int first = from;
    while (column.isNull(addresses[first])) {
      first++;
    }
    Vector model = column.vector(addresses[first]);
    int modelRow = column.row(addresses[first]);
    int length = model.length(modelRow);
    for (int i = first + 1; i < to && length > 0; i++) {
      Vector vector = column.vector(addresses[i]);
      int row = column.row(addresses[i]);
      if (!vector.isNull(row)) {
        length = ValueOrder.commonPrefix(model, modelRow, vector, row, length);
      }
    }
    return length;
  }
}
