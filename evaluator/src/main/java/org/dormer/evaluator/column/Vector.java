package org.dormer.evaluator.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.util.Arrays;

/**
 * The values of one column of a batch. It is filled by appending, and never changes once it is part
 * of a {@link Batch}.
 *
 * <p>Each value carries its own {@link Kind}, as in SQLite; a statically typed column is one whose
 * values happen to agree.
 */
public final class Vector {
  private static final Kind[] KINDS = Kind.values();
  private static final byte NULL = 0;
  private static final byte INTEGER = 1;
  private static final byte WIDE = 2;
  private static final byte REAL = 3;
  private static final byte TEXT = 4;
  private static final byte BLOB = 5;

  private byte[] kinds;

  /** The value itself, or the offset (high half) and length (low half) of its bytes in the heap. */
  private long[] slots;

  private byte[] heap = {};
  private int size;
  private int heapSize;

  /** An empty vector with room for {@code capacity} values; it grows past that as needed. */
  public Vector(int capacity) {
    kinds = new byte[capacity];
    slots = new long[capacity];
  }

  public int size() {
    return size;
  }

  public Kind kind(int row) {
    return KINDS[kinds[row]];
  }

  public boolean isNull(int row) {
    return kinds[row] == NULL;
  }

  public boolean isInteger(int row) {
    return kinds[row] == INTEGER;
  }

  public boolean isReal(int row) {
    return kinds[row] == REAL;
  }

  /** The value of an INTEGER. */
  public long integer(int row) {
    return slots[row];
  }

  /** The value of an INTEGER or a WIDE. */
  public BigInteger wide(int row) {
    return isInteger(row)
        ? BigInteger.valueOf(slots[row])
        : new BigInteger(heap, offset(row), length(row));
  }

  /** The value of a REAL. */
  public double real(int row) {
    return Double.longBitsToDouble(slots[row]);
  }

  /** The value of a TEXT. */
  public String text(int row) {
    return new String(heap, offset(row), length(row), UTF_8);
  }

  /** A copy of the bytes of a TEXT or a BLOB. */
  public byte[] bytes(int row) {
    return Arrays.copyOfRange(heap, offset(row), offset(row) + length(row));
  }

  /** The array that holds every TEXT and BLOB, for reading them in place. */
  public byte[] heap() {
    return heap;
  }

  /** Where a TEXT or a BLOB starts in {@link #heap}. */
  public int offset(int row) {
    return (int) (slots[row] >>> 32);
  }

  /** The number of bytes in a TEXT or a BLOB. */
  public int length(int row) {
    return (int) slots[row];
  }

  /** The number of bytes that the values take. */
  public long byteSize() {
    return (1L + Long.BYTES) * size + heapSize;
  }

  public void addNull() {
    addSlot(NULL, 0);
  }

  public void addInteger(long value) {
    addSlot(INTEGER, value);
  }

  /** Adds an INTEGER if the value fits one, so that every number has a single form. */
  public void addWide(BigInteger value) {
    if (value.bitLength() < Long.SIZE) {
      addInteger(value.longValue());
    } else {
      byte[] bytes = value.toByteArray();
      addBytes(WIDE, bytes, 0, bytes.length);
    }
  }

  /** Adds a REAL, or NULL for NaN, which SQL does not have. */
  public void addReal(double value) {
    if (Double.isNaN(value)) {
      addNull();
    } else {
      addSlot(REAL, Double.doubleToRawLongBits(value));
    }
  }

  public void addText(String value) {
    byte[] bytes = value.getBytes(UTF_8);
    addText(bytes, 0, bytes.length);
  }

  public void addText(byte[] utf8, int offset, int length) {
    addBytes(TEXT, utf8, offset, length);
  }

  public void addBlob(byte[] bytes, int offset, int length) {
    addBytes(BLOB, bytes, offset, length);
  }

  /** Adds a value of any kind from another vector. */
  public void add(Vector source, int row) {
    byte kind = source.kinds[row];
    if (kind == WIDE || kind >= TEXT) {
      addBytes(kind, source.heap, source.offset(row), source.length(row));
    } else {
      addSlot(kind, source.slots[row]);
    }
  }

  private void addBytes(byte kind, byte[] bytes, int offset, int length) {
    int needed = Math.addExact(heapSize, length);
    if (needed > heap.length) {
      heap = Arrays.copyOf(heap, Math.max(needed, 2 * heap.length));
    }
    System.arraycopy(bytes, offset, heap, heapSize, length);
    addSlot(kind, (long) heapSize << 32 | length);
    heapSize = needed;
  }

  private void addSlot(byte kind, long slot) {
    if (size == kinds.length) {
      kinds = Arrays.copyOf(kinds, 2 * size + 8);
      slots = Arrays.copyOf(slots, kinds.length);
    }
    kinds[size] = kind;
    slots[size++] = slot;
  }
}
