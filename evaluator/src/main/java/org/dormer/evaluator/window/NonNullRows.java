package org.dormer.evaluator.window;

import java.util.List;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.spill.Reservation;
import org.dormer.evaluator.spill.Workspace;
import org.dormer.evaluator.store.RowStore;
import org.jspecify.annotations.Nullable;

/**
 * The rows in which an argument is not NULL, numbered without gaps, so that a function can visit
 * those of a frame without stepping over the others.
 */
public final class NonNullRows {
  private final List<Scalar> arguments;
  private final Workspace workspace;
  private final RowStore rows;

  /** For each position, and the one after the last, the number of such rows before it. */
  private final RowStore counts;

  NonNullRows(List<Scalar> arguments, Workspace workspace, Reservation memory) {
    this.arguments = arguments;
    this.workspace = workspace;
    rows = new RowStore(workspace, memory);
    counts = new RowStore(workspace, memory);
  }

  /** A new reader that gives, for a position, the number of the first such row at or after it. */
  public ColumnReader numbers() {
    return new ColumnReader(counts, 0, workspace);
  }

  /** A new reader of an argument, by those numbers. Argument 0 is the one that is not NULL. */
  public ColumnReader values(int argument) {
    return new ColumnReader(rows, argument, workspace);
  }

  /** How many such rows have been read so far. */
  long size() {
    return rows.size();
  }

  /** The arguments of the rows with the numbers {@code [from, to)}. */
  Rows scan(long from, long to) {
    RowStore.Cursor cursor = rows.cursor();
    return new Rows() {
      private long number = from;

      @Override
      public @Nullable Batch next() {
        if (number == to) {
          return null;
        }
        workspace.checkpoint();
        cursor.seek(number);
        int count = (int) Math.min(cursor.page().size() - cursor.index(), to - number);
        number += count;
        return cursor.page().slice(cursor.index(), cursor.index() + count);
      }

      @Override
      public void close() {}
    };
  }

  void append(Batch input) {
    Batch batch =
        new Batch(arguments.stream().map(scalar -> scalar.evaluate(input)).toList(), input.size());
    Vector numbers = new Vector(batch.size() + 1);
    if (counts.size() == 0) {
      numbers.addInteger(0);
    }
    int[] present = new int[batch.size()];
    int count = 0;
    for (int row = 0; row < batch.size(); row++) {
      if (!batch.column(0).isNull(row)) {
        present[count++] = row;
      }
      numbers.addInteger(rows.size() + count);
    }
    counts.append(new Batch(List.of(numbers), numbers.size()));
    if (count > 0) {
      rows.append(batch.select(present, count));
    }
  }

  void discardBefore(long position) {
    rows.discardBefore(numbers().integer(position));
    counts.discardBefore(position);
  }

  void close() {
    rows.close();
    counts.close();
  }
}
