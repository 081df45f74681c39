package org.dormer.evaluator.sort;

import java.util.Arrays;
import java.util.List;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.ChunkedVector;
import org.dormer.evaluator.column.Vector;

/** Batches whose rows are named by addresses, as in {@link ChunkedVector}. */
final class RowPool {
  private final List<Batch> batches;
  private final int rowBits;
  private final ChunkedVector[] columns;

  /** There must be a batch, and {@link #canAddress} must hold. */
  RowPool(List<Batch> batches) {
    this.batches = batches;
    int largest = 0;
    for (Batch batch : batches) {
      largest = Math.max(largest, batch.size());
    }
    rowBits = bitsFor(largest);
    columns = new ChunkedVector[batches.get(0).columns().size()];
    for (int column = 0; column < columns.length; column++) {
      Vector[] chunks = new Vector[batches.size()];
      for (int chunk = 0; chunk < chunks.length; chunk++) {
        chunks[chunk] = batches.get(chunk).column(column);
      }
      columns[column] = new ChunkedVector(chunks, rowBits);
    }
  }

  static boolean canAddress(int batches, int largestBatch) {
    return bitsFor(batches) + bitsFor(largestBatch) < Integer.SIZE - 1;
  }

  /** The number of bits that tell {@code count} things apart. */
  static int bitsFor(int count) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(count - 1);
  }

  int addressBits() {
    return bitsFor(batches.size()) + rowBits;
  }

  /** The addresses of the rows {@code [from[b], to[b])} of each batch {@code b}, ascending. */
  int[] addresses(int[] from, int[] to) {
    int[] addresses = new int[Arrays.stream(to).sum() - Arrays.stream(from).sum()];
    int count = 0;
    for (int batch = 0; batch < to.length; batch++) {
      for (int row = from[batch]; row < to[batch]; row++) {
        addresses[count++] = (batch << rowBits) | row;
      }
    }
    return addresses;
  }

  /** The addresses of all rows, ascending. */
  int[] addresses() {
    return addresses(new int[batches.size()], batches.stream().mapToInt(Batch::size).toArray());
  }

  Batch batch(int address) {
    return batches.get(address >>> rowBits);
  }

  int row(int address) {
    return address & ((1 << rowBits) - 1);
  }

  int width() {
    return columns.length;
  }

  ChunkedVector column(int index) {
    return columns[index];
  }
}
