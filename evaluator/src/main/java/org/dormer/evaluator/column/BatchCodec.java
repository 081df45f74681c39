package org.dormer.evaluator.column;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Turns batches into bytes and back, for one process's own use. Buffers must have an array. */
public final class BatchCodec {
  private static final int HEADER_BYTES = 32;
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private BatchCodec() {}

  /** The room that {@link #write} needs. */
  public static int maxBytes(Batch batch, Map<Integer, ? extends LazyHeap> apart) {
    long bytes = HEADER_BYTES * (batch.columns().size() + 1L) + batch.byteSize();
    for (int column : apart.keySet()) {
      bytes -= batch.column(column).heapSize;
    }
    return Math.toIntExact(bytes);
  }

  /** Leaves out the heaps of the columns that are kept {@code apart}. */
  public static void write(Batch batch, Map<Integer, ? extends LazyHeap> apart, ByteBuffer out) {
    out.putInt(batch.size()).putInt(batch.columns().size());
    for (int index = 0; index < batch.columns().size(); index++) {
      Vector column = batch.column(index);
      writeSlots(column.slots, batch.size(), out);
      out.putInt(column.kindSet).putInt(column.longest).putInt(column.heapSize);
      if (!apart.containsKey(index)) {
        out.put(column.heap(), 0, column.heapSize);
      }
      if (Integer.bitCount(column.kindSet) > 1) {
        out.put(column.kinds, 0, batch.size());
      }
    }
  }

  public static Batch read(ByteBuffer in, Map<Integer, ? extends LazyHeap> apart) {
    int size = in.getInt();
    int width = in.getInt();
    List<Vector> columns = new ArrayList<>(width);
    for (int column = 0; column < width; column++) {
      long[] slots = readSlots(size, in);
      int kindSet = in.getInt();
      int longest = in.getInt();
      int heapSize = in.getInt();
      LazyHeap lazy = apart.get(column);
      byte[] heap = readBytes(lazy == null ? heapSize : 0, in);
      byte[] kinds =
          Integer.bitCount(kindSet) > 1
              ? readBytes(size, in)
              : Vector.filled(size, Kinds.only(kindSet));
      columns.add(
          lazy == null
              ? new Vector(kinds, slots, heap, kindSet, longest)
              : new Vector(kinds, slots, lazy, heapSize, kindSet, longest));
    }
    return new Batch(columns, size);
  }

  /**
   * Writes each slot's distance from the first, in as few bytes as the furthest needs. Whole words
   * are stored and loaded; the fields that follow the slots give the last one room for that.
   */
  private static void writeSlots(long[] slots, int size, ByteBuffer out) {
    long base = slots[0];
    long bits = 0;
    for (int row = 0; row < size; row++) {
      long distance = slots[row] - base;
      bits |= distance ^ (distance << 1);
    }
    int width = (Long.SIZE + Byte.SIZE - 1 - Long.numberOfLeadingZeros(bits)) / Byte.SIZE;
    out.putLong(base).put((byte) width);
    byte[] bytes = out.array();
    int start = out.arrayOffset() + out.position();
    if (width > 0) {
      for (int row = 0; row < size; row++) {
        WORDS.set(bytes, start + row * width, slots[row] - base);
      }
    }
    out.position(out.position() + size * width);
  }

  private static long[] readSlots(int size, ByteBuffer in) {
    long base = in.getLong();
    int width = in.get();
    byte[] bytes = in.array();
    int start = in.arrayOffset() + in.position();
    int unused = Long.SIZE - Byte.SIZE * width;
    long[] slots = new long[size];
    if (width == 0) {
      Arrays.fill(slots, base);
    } else {
      for (int row = 0; row < size; row++) {
        slots[row] = base + (((long) WORDS.get(bytes, start + row * width) << unused) >> unused);
      }
    }
    in.position(in.position() + size * width);
    return slots;
  }

  private static byte[] readBytes(int count, ByteBuffer in) {
    byte[] bytes = new byte[count];
    in.get(bytes);
    return bytes;
  }
}
