package org.dormer.evaluator.column;

/**
 * One column of many batches, read in place. A value's address is {@code chunk << rowBits | row},
 * so addresses ascend in the order of the rows.
 */
public final class ChunkedVector {
  private final Vector[] chunks;
  private final long[][] slots;
  private final int rowBits;
  private final int rowMask;
  private final int kindSet;
  private final int longest;

  public ChunkedVector(Vector[] chunks, int rowBits) {
    this.chunks = chunks;
    this.rowBits = rowBits;
    rowMask = (1 << rowBits) - 1;
    slots = new long[chunks.length][];
    int kinds = 0;
    int length = 0;
    for (int chunk = 0; chunk < chunks.length; chunk++) {
      slots[chunk] = chunks[chunk].slots;
      kinds |= chunks[chunk].kindSet;
      length = Math.max(length, chunks[chunk].longest);
    }
    kindSet = kinds;
    longest = length;
  }

  public Vector vector(int address) {
    return chunks[address >>> rowBits];
  }

  public int row(int address) {
    return address & rowMask;
  }

  public boolean isNull(int address) {
    return vector(address).isNull(row(address));
  }

  /** The value of an INTEGER. */
  public long integer(int address) {
    return slots[address >>> rowBits][address & rowMask];
  }

  /** The number of bytes that a value takes. */
  public int byteSize(int address) {
    boolean inHeap = longest > 0 && Vector.usesHeap(kind(address));
    return Vector.VALUE_BYTES + (inHeap ? (int) integer(address) : 0);
  }

  /** No value takes more bytes than this. */
  public long maxByteSize() {
    return (long) Vector.VALUE_BYTES + longest;
  }

  /** The {@link Kinds} of the values at {@code addresses[from, to)}, of which there is some. */
  public int kinds(int[] addresses, int from, int to) {
    if (Integer.bitCount(kindSet) == 1) {
      return kindSet;
    }
    int kinds = 0;
    for (int i = from; i < to; i++) {
      kinds |= 1 << kind(addresses[i]);
    }
    return kinds;
  }

  /** Copies the values at {@code addresses[from, to)}. */
  public Vector gather(int[] addresses, int from, int to) {
    // Each step is a loop of its own, so that the processor overlaps the cache misses.
    long[] values = new long[to - from];
    for (int i = 0; i < values.length; i++) {
      values[i] = integer(addresses[from + i]);
    }
    byte[] kinds;
    int kindsFound = 0;
    if (Integer.bitCount(kindSet) == 1) {
      kinds = Vector.filled(values.length, Kinds.only(kindSet));
      kindsFound = kindSet;
    } else {
      kinds = new byte[values.length];
      for (int i = 0; i < kinds.length; i++) {
        kinds[i] = kind(addresses[from + i]);
        kindsFound |= 1 << kinds[i];
      }
    }
    return (kindsFound & Kinds.IN_HEAP) == 0
        ? new Vector(kinds, values, new byte[0], kindsFound, 0)
        : gatherBytes(addresses, from, kinds, values, kindsFound);
  }

  private Vector gatherBytes(int[] addresses, int from, byte[] kinds, long[] values, int found) {
    int total = 0;
    int maxLength = 0;
    for (int i = 0; i < values.length; i++) {
      int length = Vector.usesHeap(kinds[i]) ? (int) values[i] : 0;
      total = Math.addExact(total, length);
      maxLength = Math.max(maxLength, length);
    }
    byte[] heap = new byte[total];
    int offset = 0;
    for (int i = 0; i < values.length; i++) {
      if (Vector.usesHeap(kinds[i])) {
        int length = (int) values[i];
        byte[] source = vector(addresses[from + i]).heap();
        System.arraycopy(source, (int) (values[i] >>> 32), heap, offset, length);
        values[i] = (long) offset << 32 | length;
        offset += length;
      }
    }
    return new Vector(kinds, values, heap, found, maxLength);
  }

  private byte kind(int address) {
    return vector(address).kinds[row(address)];
  }
}
