package org.dormer.evaluator.sort;

import java.util.Arrays;
import org.dormer.evaluator.column.ChunkedVector;
import org.dormer.evaluator.column.ValueOrder;
import org.dormer.evaluator.column.Vector;

/** Numbers the distinct strings of a column in order of appearance, without copying them. */
final class StringDictionary {
  /** Fewer rows do not repay a dictionary. */
  static final int MIN_ROWS = 64;

  /** Nor do strings that occur fewer times than this on average. */
  private static final int MIN_REPEATS = 8;

  /** An entry holds this many bytes of its string, so that short ones are matched in place. */
  private static final int INLINE_BYTES = 2 * Long.BYTES;

  /** An entry is two words of the string, its length (high half) and address, and its hash. */
  private static final int ENTRY_WORDS = 4;

  private final ChunkedVector column;

  /** One more than the number of an entry, or zero. Never more than a quarter full. */
  private int[] table = new int[64];

  private long[] entries = new long[table.length / 4 * ENTRY_WORDS];
  private int size;

  StringDictionary(ChunkedVector column) {
    this.column = column;
  }

  /** Writes each string's number, and 0 for NULL, or gives up if too many are distinct. */
  boolean number(int[] addresses, long[] numbers, int from, int to) {
    int limit = (to - from) / MIN_REPEATS;
    for (int i = from; i < to; i++) {
      numbers[i] = column.isNull(addresses[i]) ? 0 : numberOf(addresses[i]);
      if (size > limit) {
        return false;
      }
    }
    return true;
  }

  /** Where each string first appeared, by number. */
  int[] addresses() {
    int[] addresses = new int[size];
    Arrays.setAll(addresses, number -> (int) entries[number * ENTRY_WORDS + 2]);
    return addresses;
  }

  private int numberOf(int address) {
    Vector vector = column.vector(address);
    int row = column.row(address);
    long length = vector.length(row);
    long first = vector.word(row, 0);
    long second = vector.word(row, Long.BYTES);
    boolean inline = length <= INLINE_BYTES;
    long hash =
        inline ? ValueOrder.mix(ValueOrder.mix(0, first), second) : ValueOrder.hash(0, vector, row);
    int mask = table.length - 1;
    for (int slot = (int) hash & mask; table[slot] != 0; slot = (slot + 1) & mask) {
      int at = (table[slot] - 1) * ENTRY_WORDS;
      if (entries[at] == first
          && entries[at + 1] == second
          && entries[at + 2] >>> 32 == length
          && (inline || (entries[at + 3] == hash && matches((int) entries[at + 2], vector, row)))) {
        return table[slot] - 1;
      }
    }
    return add(first, second, length << 32 | address, hash);
  }

  private boolean matches(int address, Vector vector, int row) {
    return ValueOrder.compare(column.vector(address), column.row(address), vector, row) == 0;
  }

  private int add(long first, long second, long lengthAndAddress, long hash) {
    int at = size * ENTRY_WORDS;
    if (at == entries.length) {
      entries = Arrays.copyOf(entries, 2 * at);
      table = new int[2 * table.length];
      for (int number = 0; number < size; number++) {
        index(number);
      }
    }
    entries[at] = first;
    entries[at + 1] = second;
    entries[at + 2] = lengthAndAddress;
    entries[at + 3] = hash;
    index(size);
    return size++;
  }

  private void index(int number) {
    int mask = table.length - 1;
    int slot = (int) entries[number * ENTRY_WORDS + 3] & mask;
    while (table[slot] != 0) {
      slot = (slot + 1) & mask;
    }
    table[slot] = number + 1;
  }
}
