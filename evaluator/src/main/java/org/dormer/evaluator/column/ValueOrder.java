package org.dormer.evaluator.column;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.concurrent.ThreadLocalRandom;

/**
 * The one order of values: NULL, then numbers by their exact value whatever their kind, then TEXT,
 * then BLOB, both by unsigned bytes.
 */
public final class ValueOrder {
  /** Every integer of a smaller magnitude is a {@code double}. */
  private static final double EXACT_INTEGERS = 0x1p53;

  /** Unknown to whoever writes the data, who therefore cannot make it collide. */
  private static final long HASH_SEED = ThreadLocalRandom.current().nextLong();

  private ValueOrder() {}

  /** Negative, zero or positive as the first value is before, equal to or after the second. */
  public static int compare(Vector a, int rowA, Vector b, int rowB) {
    // Kept small, so that the commonest case is inlined.
    return a.isInteger(rowA) && b.isInteger(rowB)
        ? Long.compare(a.integer(rowA), b.integer(rowB))
        : compareOthers(a, rowA, b, rowB);
  }

  /** The place of a value's class in the order: 0 for NULL, 1 for a number, and so on. */
  public static int classOf(Vector vector, int row) {
    return switch (vector.kinds[row]) {
      case Vector.NULL -> 0;
      case Vector.TEXT -> 2;
      case Vector.BLOB -> 3;
      default -> 1;
    };
  }

  /**
   * The nearest {@code double} to a value that is not NULL, and infinity for bytes. Where the
   * approximations of two values differ, the values differ in the same way.
   */
  public static double approximate(Vector vector, int row) {
    byte kind = vector.kinds[row];
    if (kind == Vector.REAL) {
      return vector.real(row) + 0.0; // Turns -0.0 into 0.0.
    }
    if (kind == Vector.INTEGER) {
      return (double) vector.integer(row);
    }
    return kind == Vector.WIDE ? vector.wide(row).doubleValue() : Double.POSITIVE_INFINITY;
  }

  /** Whether all values with this approximation are equal. */
  public static boolean isExact(double approximation) {
    return Math.abs(approximation) < EXACT_INTEGERS;
  }

  /** Folds a value into {@code hash}, such that equal values have the same effect. */
  public static long hash(long hash, Vector vector, int row) {
    return switch (vector.kinds[row]) {
      case Vector.NULL -> mix(hash, HASH_SEED);
      case Vector.INTEGER -> mix(hash, vector.integer(row));
      case Vector.REAL -> hashReal(hash, vector.real(row));
      case Vector.WIDE ->
          isDouble(vector.wide(row))
              ? hashReal(hash, approximate(vector, row))
              : hashBytes(hash, vector, row);
      default -> hashBytes(hash, vector, row);
    };
  }

  /** Folds a word into {@code hash}. */
  public static long mix(long hash, long word) {
    long mixed = (hash ^ word ^ HASH_SEED) * 0x9E3779B97F4A7C15L;
    mixed = (mixed ^ (mixed >>> 32)) * 0xD6E8FEB86659FD93L;
    return mixed ^ (mixed >>> 32);
  }

  /** The number of leading bytes, up to {@code limit}, that two byte strings share. */
  public static int commonPrefix(Vector a, int rowA, Vector b, int rowB, int limit) {
    int length = Math.min(limit, Math.min(a.length(rowA), b.length(rowB)));
    byte[] heapA = a.heap();
    byte[] heapB = b.heap();
    int offsetA = a.offset(rowA);
    int offsetB = b.offset(rowB);
    int at = 0;
    for (; length - at > Long.BYTES; at += Long.BYTES) {
      long difference = wordAt(heapA, offsetA + at) ^ wordAt(heapB, offsetB + at);
      if (difference != 0) {
        return at + Long.numberOfLeadingZeros(difference) / Byte.SIZE;
      }
    }
    long difference = a.word(rowA, at) ^ b.word(rowB, at);
    return Math.min(length, at + Long.numberOfLeadingZeros(difference) / Byte.SIZE);
  }

  private static long wordAt(byte[] heap, int offset) {
    return (long) Vector.WORDS.get(heap, offset);
  }

  private static int compareOthers(Vector a, int rowA, Vector b, int rowB) {
    if (a.kinds[rowA] != b.kinds[rowB]) {
      return compareAcrossKinds(a, rowA, b, rowB);
    }
    return switch (a.kinds[rowA]) {
      case Vector.REAL -> compareReals(a.real(rowA), b.real(rowB));
      case Vector.NULL -> 0;
      case Vector.WIDE -> compareWides(a, rowA, b, rowB);
      default -> compareBytes(a, rowA, b, rowB);
    };
  }

  private static int compareAcrossKinds(Vector a, int rowA, Vector b, int rowB) {
    int byClass = classOf(a, rowA) - classOf(b, rowB);
    if (byClass != 0) {
      return byClass;
    }
    double nearA = approximate(a, rowA);
    double nearB = approximate(b, rowB);
    if (nearA != nearB || isExact(nearA)) {
      return compareReals(nearA, nearB);
    }
    if (Double.isInfinite(nearA)) {
      return a.isReal(rowA) == (nearA > 0) ? 1 : -1;
    }
    return exact(a, rowA).compareTo(exact(b, rowB));
  }

  private static BigDecimal exact(Vector vector, int row) {
    return vector.isReal(row) ? new BigDecimal(vector.real(row)) : new BigDecimal(vector.wide(row));
  }

  private static int compareReals(double a, double b) {
    return a < b ? -1 : a > b ? 1 : 0;
  }

  /** A WIDE is the shortest two's complement, so of two with one sign the longer is further out. */
  private static int compareWides(Vector a, int rowA, Vector b, int rowB) {
    int signA = a.word(rowA, 0) < 0 ? -1 : 1;
    int signB = b.word(rowB, 0) < 0 ? -1 : 1;
    int byLength = Integer.compare(signA * a.length(rowA), signB * b.length(rowB));
    return byLength != 0 ? byLength : compareBytes(a, rowA, b, rowB);
  }

  private static int compareBytes(Vector a, int rowA, Vector b, int rowB) {
    int at = commonPrefix(a, rowA, b, rowB, Integer.MAX_VALUE);
    return at == Math.min(a.length(rowA), b.length(rowB))
        ? Integer.compare(a.length(rowA), b.length(rowB))
        : Byte.compareUnsigned(a.heap()[a.offset(rowA) + at], b.heap()[b.offset(rowB) + at]);
  }

  private static boolean isDouble(BigInteger value) {
    return value.abs().bitLength() - value.getLowestSetBit() <= 53;
  }

  private static long hashReal(long hash, double value) {
    boolean integer = value == Math.rint(value) && value >= -0x1p63 && value < 0x1p63;
    return mix(hash, integer ? (long) value : Double.doubleToRawLongBits(value));
  }

  private static long hashBytes(long hash, Vector vector, int row) {
    int length = vector.length(row);
    long result = mix(hash, length);
    int at = 0;
    for (; length - at > Long.BYTES; at += Long.BYTES) {
      result = mix(result, wordAt(vector.heap(), vector.offset(row) + at));
    }
    return mix(result, vector.word(row, at));
  }
}
