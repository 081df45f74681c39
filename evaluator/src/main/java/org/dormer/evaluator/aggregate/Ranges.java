package org.dormer.evaluator.aggregate;

/** The rows of a frame: a fixed number of ranges in ascending order, any of which may be empty. */
public abstract class Ranges {
  /** The start and the end of each range. */
  protected final long[] limits;

  protected Ranges(int ranges) {
    limits = new long[2 * ranges];
  }

  /** Moves to the current row's frame. It must be called for every row. */
  public abstract void follow();

  public final int ranges() {
    return limits.length / 2;
  }

  public final boolean hasGaps() {
    return limits.length > 2;
  }

  public final long start(int range) {
    return limits[2 * range];
  }

  public final long end(int range) {
    return limits[2 * range + 1];
  }

  /** The end of the last range. */
  public final long end() {
    return limits[limits.length - 1];
  }

  public final long size() {
    long size = 0;
    for (int range = 0; range < ranges(); range++) {
      size += end(range) - start(range);
    }
    return size;
  }

  public final boolean contains(long row) {
    boolean found = false;
    for (int range = 0; range < ranges(); range++) {
      found |= row >= start(range) && row < end(range);
    }
    return found;
  }
}
