package org.dormer.evaluator.column;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;

/** Some rows, as one vector of {@code size} values for each column. */
public record Batch(List<Vector> columns, int size) {
  /** A producer ends a batch at this many rows. */
  public static final int TARGET_ROWS = 4096;

  /** A producer ends a batch once its values take this many bytes. */
  public static final int TARGET_BYTES = 512 << 10;

  private static final int OBJECT_BYTES = 128;
  private static final int TOLERATED_SPARE_BYTES = 1024;

  public Vector column(int index) {
    return columns.get(index);
  }

  /** The number of bytes that the values take. */
  public long byteSize() {
    long bytes = 0;
    for (Vector column : columns) {
      bytes += column.byteSize();
    }
    return bytes;
  }

  /** The memory that the batch holds. */
  public long footprint() {
    long bytes = OBJECT_BYTES;
    for (Vector column : columns) {
      bytes += column.footprint();
    }
    return bytes;
  }

  /** The same rows, copied if the vectors are mostly spare room, as they are after a filter. */
  public Batch compact() {
    return map(
        column ->
            column.footprint() > 2 * column.byteSize() + TOLERATED_SPARE_BYTES
                ? column.slice(0, size)
                : column,
        size);
  }

  /** The rows {@code [from, to)}. */
  public Batch slice(int from, int to) {
    return to - from == size ? this : map(column -> column.slice(from, to), to - from);
  }

  /** The rows that the first {@code count} elements of {@code rows} name, which must ascend. */
  public Batch select(int[] rows, int count) {
    return count == size ? this : map(column -> column.select(rows, count), count);
  }

  /** The rows that pass a test, which is put to each once, in order. */
  public Batch filter(IntPredicate test) {
    int[] rows = new int[size];
    int count = 0;
    for (int row = 0; row < size; row++) {
      rows[count] = row;
      count += test.test(row) ? 1 : 0;
    }
    return select(rows, count);
  }

  /** The same rows with only the given columns. */
  public Batch project(List<Integer> indexes) {
    List<Vector> projected = new ArrayList<>(indexes.size());
    for (int index : indexes) {
      projected.add(column(index));
    }
    return new Batch(projected, size);
  }

  /** The same rows with further columns after the last. */
  public Batch with(Vector... more) {
    List<Vector> all = new ArrayList<>(columns);
    all.addAll(List.of(more));
    return new Batch(all, size);
  }

  /** Equal for rows that no function can tell apart: unlike in a sort, 1 is not 1.0. */
  public List<Object> identity(int row) {
    List<Object> values = new ArrayList<>(columns.size());
    for (Vector column : columns) {
      values.add(
          switch (column.kind(row)) {
            case NULL -> Kind.NULL;
            case INTEGER -> Long.valueOf(column.integer(row));
            case WIDE -> column.wide(row);
            case REAL -> Double.valueOf(column.real(row));
            case TEXT ->
                new String(column.heap(), column.offset(row), column.length(row), ISO_8859_1);
            case BLOB -> ByteBuffer.wrap(column.heap(), column.offset(row), column.length(row));
          });
    }
    return values;
  }

  private Batch map(UnaryOperator<Vector> change, int newSize) {
    List<Vector> changed = new ArrayList<>(columns);
    changed.replaceAll(change);
    return new Batch(changed, newSize);
  }

  /** Whether it is far over its target, which only a wide row brings about. */
  public boolean isWide() {
    return byteSize() > 4L * TARGET_BYTES;
  }
}
