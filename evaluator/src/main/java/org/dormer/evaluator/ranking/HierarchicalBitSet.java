package org.dormer.evaluator.ranking;

import org.dormer.evaluator.store.LongArray;

/**
 * A set of numbers below a limit, one bit for each. Every further level has a bit for each word of
 * the level below that is not zero, so the nearest member is a few steps away however far it is.
 */
final class HierarchicalBitSet {
  static final long NONE = -1;

  private static final int WORD_BITS = 6;

  private final LongArray words;

  /** Where each level starts among the words. */
  private final long[] levels = new long[Long.SIZE / WORD_BITS + 1];

  private int height;

  HierarchicalBitSet(ScratchSpace scratch) {
    words = scratch.scatteredArray();
  }

  /** Becomes empty. The numbers from 0 to {@code limit} may be used, the limit included. */
  void reset(long limit) {
    long length = 0;
    long highest = limit;
    height = 0;
    do {
      highest >>= WORD_BITS;
      levels[height++] = length;
      // A spare word lets a search step past the last one.
      length += highest + 2;
    } while (highest > 0);
    words.reset(length);
  }

  boolean contains(long number) {
    return (words.get(number >> WORD_BITS) >>> number & 1) != 0;
  }

  void add(long number) {
    long bit = number;
    long word = 0;
    for (int level = 0; word == 0 && level < height; level++, bit >>= WORD_BITS) {
      long index = levels[level] + (bit >> WORD_BITS);
      word = words.get(index);
      words.set(index, word | 1L << bit);
    }
  }

  void remove(long number) {
    long bit = number;
    long word = 0;
    for (int level = 0; word == 0 && level < height; level++, bit >>= WORD_BITS) {
      long index = levels[level] + (bit >> WORD_BITS);
      word = words.get(index) & ~(1L << bit);
      words.set(index, word);
    }
  }

  /** The least member that is {@code number} or more, or {@link #NONE}. */
  long ceiling(long number) {
    long bit = number;
    for (int level = 0; level < height; level++, bit = (bit >> WORD_BITS) + 1) {
      long rest = word(level, bit >> WORD_BITS) >>> bit;
      if (rest != 0) {
        bit += Long.numberOfTrailingZeros(rest);
        for (int below = level - 1; below >= 0; below--) {
          bit = (bit << WORD_BITS) + Long.numberOfTrailingZeros(word(below, bit));
        }
        return bit;
      }
    }
    return NONE;
  }

  /** The greatest member that is {@code number} or less, or {@link #NONE}. */
  long floor(long number) {
    long bit = number;
    for (int level = 0; bit >= 0; level++, bit = (bit >> WORD_BITS) - 1) {
      long rest = word(level, bit >> WORD_BITS) << ~bit;
      if (rest != 0) {
        bit -= Long.numberOfLeadingZeros(rest);
        for (int below = level - 1; below >= 0; below--) {
          bit = ((bit + 1) << WORD_BITS) - 1 - Long.numberOfLeadingZeros(word(below, bit));
        }
        return bit;
      }
    }
    return NONE;
  }

  /** How many members up to {@code number} share its block of 64 numbers. */
  int countInBlock(long number) {
    return Long.bitCount(words.get(number >> WORD_BITS) << ~number);
  }

  private long word(int level, long index) {
    return words.get(levels[level] + index);
  }
}
