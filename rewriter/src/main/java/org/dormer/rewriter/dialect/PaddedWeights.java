package org.dormer.rewriter.dialect;

import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.scalar.Scalar;

/**
 * Rewrites weight strings so that their bytes compare as if each were padded with spaces for ever:
 * {@code 'a\t' < 'a' = 'a '}.
 *
 * <p>Trailing spaces are dropped, and one stands for the padding. Each space is then followed by a
 * byte that says how the next other character compares with a space, or that none comes.
 */
public final class PaddedWeights {
  private static final byte LOWER_FOLLOWS = 0;
  private static final byte NOTHING_FOLLOWS = 1;
  private static final byte HIGHER_FOLLOWS = 2;

  private final byte[] space;

  public PaddedWeights(byte[] space) {
    this.space = space.clone();
  }

  public Scalar of(Scalar weights) {
    return batch -> {
      Vector values = weights.evaluate(batch);
      Vector keys = new Vector(batch.size());
      byte[] key = {};
      for (int row = 0; row < batch.size(); row++) {
        if (values.isNull(row)) {
          keys.addNull();
          continue;
        }
        int longest = 2 * (values.length(row) + space.length);
        key = key.length < longest ? new byte[2 * longest] : key;
        keys.addBlob(
            key,
            0,
            encode(
                values.heap(), values.offset(row), values.offset(row) + values.length(row), key));
      }
      return keys;
    };
  }

  /** The key of a text for a collation that ignores its last spaces, but does not pad. */
  public static void dropLastSpaces(Vector text, int row, Vector keys) {
    int length = text.length(row);
    while (length > 0 && text.heap()[text.offset(row) + length - 1] == ' ') {
      length--;
    }
    keys.addText(text.heap(), text.offset(row), length);
  }

  private int encode(byte[] weights, int from, int to, byte[] key) {
    int length = 0;
    int spaces = 0;
    for (int at = from; at < to; at += space.length) {
      int end = Math.min(to, at + space.length);
      int order = compareWithSpace(weights, at, end);
      if (order == 0) {
        spaces++;
        continue;
      }
      for (; spaces > 0; spaces--) {
        length = putSpace(key, length, order < 0 ? LOWER_FOLLOWS : HIGHER_FOLLOWS);
      }
      for (int i = at; i < end; i++) {
        key[length++] = weights[i];
      }
    }
    return putSpace(key, length, NOTHING_FOLLOWS);
  }

  private int compareWithSpace(byte[] weights, int from, int to) {
    for (int i = from; i < to; i++) {
      if (weights[i] != space[i - from]) {
        return Byte.compareUnsigned(weights[i], space[i - from]);
      }
    }
    return to - from - space.length;
  }

  private int putSpace(byte[] key, int length, byte follows) {
    System.arraycopy(space, 0, key, length, space.length);
    key[length + space.length] = follows;
    return length + space.length + 1;
  }
}
