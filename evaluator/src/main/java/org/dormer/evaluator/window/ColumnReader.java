package org.dormer.evaluator.window;

import org.dormer.evaluator.column.ValueOrder;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.spill.Workspace;
import org.dormer.evaluator.store.RowStore;

/** Reads one column by position. It is fastest when reading stays near one or two places. */
public final class ColumnReader {
  private final RowStore.Cursor cursor;
  private final int column;
  private final Workspace workspace;
  private Vector vector = new Vector(0);
  private long start;
  private long end;

  /** The page before the last turn. An aggregate may read at both ends of its frame by turns. */
  private Vector other = vector;

  private long otherStart;

  ColumnReader(RowStore store, int column, Workspace workspace) {
    cursor = store.cursor();
    this.column = column;
    this.workspace = workspace;
  }

  /** Moves to a row, and returns its index in what {@link #vector} returns from now on. */
  public int seek(long row) {
    if (row < start || row >= end) {
      turnTo(row);
    }
    return (int) (row - start);
  }

  public Vector vector() {
    return vector;
  }

  /** The value of an INTEGER. */
  public long integer(long row) {
    int index = seek(row);
    return vector.integer(index);
  }

  /** Adds a row's value to {@code results}. */
  public void copy(long row, Vector results) {
    int index = seek(row);
    results.add(vector, index);
  }

  /** Negative, zero or positive as a row's value is before, equal to or after another's. */
  public int compare(long row, long otherRow) {
    int index = seek(row);
    Vector first = vector;
    int otherIndex = seek(otherRow);
    return ValueOrder.compare(first, index, vector, otherIndex);
  }

  private void turnTo(long row) {
    Vector found = other;
    long foundStart = otherStart;
    if (row < foundStart || row >= foundStart + found.size()) {
      workspace.checkpoint();
      cursor.seek(row);
      found = cursor.column(column);
      foundStart = row - cursor.index();
    }
    other = vector;
    otherStart = start;
    vector = found;
    start = foundStart;
    end = start + found.size();
  }
}
