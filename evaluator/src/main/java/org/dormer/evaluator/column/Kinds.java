package org.dormer.evaluator.column;

/** Sets of {@link Kind}s as bits, so that one test picks the loop for a whole column. */
public final class Kinds {
  public static final int NULL = 1 << Vector.NULL;
  public static final int INTEGER = 1 << Vector.INTEGER;
  public static final int WIDE = 1 << Vector.WIDE;
  public static final int REAL = 1 << Vector.REAL;
  public static final int TEXT = 1 << Vector.TEXT;
  public static final int BLOB = 1 << Vector.BLOB;
  public static final int NUMBERS = INTEGER | WIDE | REAL;
  static final int IN_HEAP = WIDE | TEXT | BLOB;

  private Kinds() {}

  /** The only kind in a set of one. */
  static byte only(int set) {
    return (byte) Integer.numberOfTrailingZeros(set);
  }
}
