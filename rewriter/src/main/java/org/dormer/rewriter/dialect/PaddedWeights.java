package org.dormer.rewriter.dialect;

import org.dormer.evaluator.admission.Ticket;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.scalar.Scalar;
import org.jspecify.annotations.Nullable;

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
        byte[] heap = values.heap();
        int from = values.offset(row);
        int to = from + values.length(row);
        if (to - from >= Batch.TARGET_BYTES) {
          Ticket.claim(batch.byteSize() + (to - from));
          // Measured first, since spare room and a copy would take four times as much.
          byte[] exact = new byte[encode(heap, from, to, null)];
          encode(heap, from, to, exact);
          keys.add(Vector.ofBlob(exact), 0);
        } else {
          int longest = 2 * (to - from + space.length);
          key = key.length < longest ? new byte[2 * longest] : key;
          keys.addBlob(key, 0, encode(heap, from, to, key));
        }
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

  /** Returns the length of the key, and writes it if there is an array. */
  private int encode(byte[] weights, int from, int to, byte @Nullable [] key) {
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
      for (int i = at; i < end && key != null; i++) {
        key[length + i - at] = weights[i];
      }
      length += end - at;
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

  private int putSpace(byte @Nullable [] key, int length, byte follows) {
    if (key != null) {
      System.arraycopy(space, 0, key, length, space.length);
      key[length + space.length] = follows;
    }
    return length + space.length + 1;
  }
}
