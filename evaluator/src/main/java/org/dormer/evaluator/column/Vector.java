package org.dormer.evaluator.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigInteger;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values of one column of a batch. It is filled by appending, and never changes once it is part
 * of a {@link Batch}.
 *
 * <p>Each value carries its own {@link Kind}, as in SQLite; a statically typed column is one whose
 * values happen to agree.
 */
public final class Vector {
  static final byte NULL = 0;
  static final byte INTEGER = 1;
  static final byte WIDE = 2;
  static final byte REAL = 3;
  static final byte TEXT = 4;
  static final byte BLOB = 5;

  /** The bytes that a value takes outside the heap. */
  private static final int VALUE_BYTES = 1 + Long.BYTES;

  private static final int OBJECT_BYTES = 96;

  /** A value this large that has a heap to itself is shared between vectors, not copied. */
  public static final int LARGE_BYTES = 8 << 10;

  private static final Kind[] KINDS = Kind.values();
  static final byte[] NO_BYTES = {};
  static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  byte[] kinds;

  /** The value itself, or the offset (high half) and length (low half) of its bytes in the heap. */
  long[] slots;

  int heapSize;

  /** A {@link Kinds} set that includes the kind of every value. */
  int kindSet;

  /** No value has more bytes in the heap than this. */
  int longest;

  private byte[] heap = NO_BYTES;

  /** If set, it stands in for {@link #heap}. */
  private @Nullable LazyHeap lazyHeap;

  private int size;

  /** An empty vector with room for {@code capacity} values; it grows past that as needed. */
  public Vector(int capacity) {
    kinds = new byte[capacity];
    slots = new long[capacity];
  }

  /** A full vector that takes over the arrays. */
  Vector(byte[] kinds, long[] slots, byte[] heap, int kindSet, int longest) {
    this.kinds = kinds;
    this.slots = slots;
    this.heap = heap;
    this.kindSet = kindSet;
    this.longest = longest;
    size = slots.length;
    heapSize = heap.length;
  }

  /** A full vector whose heap is elsewhere. */
  Vector(byte[] kinds, long[] slots, LazyHeap heap, int heapSize, int kindSet, int longest) {
    this(kinds, slots, NO_BYTES, kindSet, longest);
    lazyHeap = heap;
    this.heapSize = heapSize;
  }

  /** A vector of one BLOB that takes over the array. */
  public static Vector ofBlob(byte[] value) {
    return new Vector(new byte[] {BLOB}, new long[] {value.length}, value, 1 << BLOB, value.length);
  }

  /** A vector of INTEGERs that takes over the array. */
  public static Vector ofIntegers(long[] values) {
    return new Vector(filled(values.length, INTEGER), values, NO_BYTES, Kinds.INTEGER, 0);
  }

  static byte[] filled(int count, byte kind) {
    byte[] kinds = new byte[count];
    Arrays.fill(kinds, kind);
    return kinds;
  }

  static boolean usesHeap(byte kind) {
    return (Kinds.IN_HEAP >> kind & 1) != 0;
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
        : new BigInteger(heap(), offset(row), length(row));
  }

  /** The value of a REAL. */
  public double real(int row) {
    return Double.longBitsToDouble(slots[row]);
  }

  /** The value of a TEXT. */
  public String text(int row) {
    return new String(heap(), offset(row), length(row), UTF_8);
  }

  /** A copy of the bytes of a TEXT or a BLOB. */
  public byte[] bytes(int row) {
    return Arrays.copyOfRange(heap(), offset(row), offset(row) + length(row));
  }

  /** The array that holds every TEXT and BLOB, for reading them in place. */
  public byte[] heap() {
    return lazyHeap == null ? heap : lazyHeap.load();
  }

  /** The number of bytes of the {@link #heap} that are in use. */
  public int heapSize() {
    return heapSize;
  }

  /** Null if the vector holds its heap in memory. */
  public @Nullable LazyHeap lazyHeap() {
    return lazyHeap;
  }

  /** Where a TEXT or a BLOB starts in {@link #heap}. */
  public int offset(int row) {
    return (int) (slots[row] >>> 32);
  }

  /** The number of bytes in a TEXT or a BLOB. */
  public int length(int row) {
    return (int) slots[row];
  }

  /**
   * Eight bytes of a TEXT or a BLOB, big-endian, from its byte {@code at} on. Bytes past its end
   * read as zero.
   */
  public long word(int row, int at) {
    int remaining = length(row) - at;
    if (remaining <= 0) {
      return 0;
    }
    int start = offset(row) + at;
    byte[] bytes = heap();
    if (start <= bytes.length - Long.BYTES) {
      long word = (long) WORDS.get(bytes, start);
      return word & (-1L << (Long.SIZE - Byte.SIZE * Math.min(remaining, Long.BYTES)));
    }
    long word = 0;
    for (int i = 0; i < remaining; i++) {
      word |= (bytes[start + i] & 0xFFL) << (Long.SIZE - Byte.SIZE * (i + 1));
    }
    return word;
  }

  /** The number of bytes that the values take. */
  public long byteSize() {
    return (long) VALUE_BYTES * size + heapSize;
  }

  /** The number of bytes that one value takes. */
  public long valueBytes(int row) {
    return (long) VALUE_BYTES + (mayUseHeap() && usesHeap(kinds[row]) ? length(row) : 0);
  }

  /** No value takes more bytes than this. */
  public long maxValueBytes() {
    return (long) VALUE_BYTES + longest;
  }

  /** The memory that the vector holds once its heap is loaded, its spare room included. */
  public long footprint() {
    return OBJECT_BYTES + (long) VALUE_BYTES * slots.length + Math.max(heap.length, heapSize);
  }

  /** A vector of {@code count} copies of one value, which share its bytes. */
  public Vector repeat(int row, int count) {
    byte kind = kinds[row];
    byte[] bytes = usesHeap(kind) ? bytes(row) : NO_BYTES;
    long[] copies = new long[count];
    Arrays.fill(copies, usesHeap(kind) ? bytes.length : slots[row]);
    return new Vector(filled(count, kind), copies, bytes, 1 << kind, bytes.length);
  }

  /** A copy of the rows {@code [from, to)}. */
  public Vector slice(int from, int to) {
    return VectorSlice.concatenate(List.of(new VectorSlice(this, from, to)));
  }

  /** A copy of the rows that the first {@code count} elements of {@code rows} name. */
  public Vector select(int[] rows, int count) {
    return gather(rows, 0, count);
  }

  /** A copy of the rows that {@code rows[from, to)} name. */
  public Vector gather(int[] rows, int from, int to) {
    return to - from == 1 ? only(rows[from]) : Gather.gather(this, rows, from, to);
  }

  /** The {@link Kinds} of the values at {@code rows[from, to)}, of which there must be some. */
  public int kindsAt(int[] rows, int from, int to) {
    if (Integer.bitCount(kindSet) == 1) {
      return kindSet;
    }
    int found = 0;
    for (int i = from; i < to; i++) {
      found |= 1 << kinds[rows[i]];
    }
    return found;
  }

  /** Whether values that are equal are also the same, unlike 1 and 1.0, or 0.0 and -0.0. */
  public boolean hasOneFormPerValue() {
    return (kindSet & Kinds.REAL) == 0;
  }

  boolean mayUseHeap() {
    return (kindSet & Kinds.IN_HEAP) != 0;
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
    if (!usesHeap(kind)) {
      addSlot(kind, source.slots[row]);
    } else if (heapSize == 0 && source.canShare(row)) {
      heap = source.heap;
      lazyHeap = source.lazyHeap;
      heapSize = source.heapSize;
      longest = heapSize;
      addSlot(kind, heapSize);
    } else {
      addBytes(kind, source.heap(), source.offset(row), source.length(row));
    }
  }

  /** A heap without spare room is never written to again. */
  private boolean canShare(int row) {
    return heapSize >= LARGE_BYTES && length(row) == heapSize && heap.length <= heapSize;
  }

  /** A vector of one of these values. */
  Vector only(int row) {
    Vector single = new Vector(1);
    single.add(this, row);
    return single;
  }

  private void addBytes(byte kind, byte[] bytes, int offset, int length) {
    int needed = Math.addExact(heapSize, length);
    if (needed > heap.length) {
      heap = Arrays.copyOf(heap(), Math.max(needed, 2 * heap.length));
      lazyHeap = null;
    }
    System.arraycopy(bytes, offset, heap, heapSize, length);
    addSlot(kind, (long) heapSize << 32 | length);
    heapSize = needed;
    longest = Math.max(longest, length);
  }

  private void addSlot(byte kind, long slot) {
    if (size == kinds.length) {
      grow();
    }
    kindSet |= 1 << kind;
    kinds[size] = kind;
    slots[size++] = slot;
  }

  private void grow() {
    kinds = Arrays.copyOf(kinds, 2 * size + 8);
    slots = Arrays.copyOf(slots, kinds.length);
  }
}
