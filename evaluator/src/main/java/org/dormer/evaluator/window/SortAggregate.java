package org.dormer.evaluator.window;

import java.util.List;
import java.util.stream.Stream;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.sort.SortKey;
import org.dormer.evaluator.spill.Workspace;
import org.dormer.evaluator.store.RowStore;
import org.jspecify.annotations.Nullable;

/**
 * Gives one row for each partition of a {@link Window} whose frames are whole partitions: the
 * {@code keep} columns of its first row, and then one column for each call.
 */
public final class SortAggregate implements Rows {
  private final WindowInput input;
  private final Workspace workspace;
  private final Position position = new Position(Omitted.NOTHING);
  private final GroupCursor partitions;
  private final RowStore.Cursor kept;
  private final int keptWidth;
  private final List<WindowFunction.Evaluation> evaluations;

  public SortAggregate(
      Rows input,
      List<Integer> groupBy,
      List<SortKey> orderBy,
      List<WindowCall> calls,
      List<Integer> keep,
      Workspace workspace) {
    this.input = new WindowInput(input, groupBy, orderBy, keep, workspace);
    this.workspace = workspace;
    partitions = this.input.partitions();
    kept = this.input.keptColumns();
    keptWidth = keep.size();
    evaluations =
        calls.stream()
            .map(call -> call.function().start(new WindowContext(this.input, position, call, null)))
            .toList();
  }

  @Override
  public @Nullable Batch next() {
    List<Vector> columns =
        Stream.generate(() -> new Vector(0)).limit(keptWidth + evaluations.size()).toList();
    int count = 0;
    long discarded = position.partitionEnd() - Batch.TARGET_ROWS;
    while (count < Batch.TARGET_ROWS
        && new Batch(columns, count).byteSize() < Batch.TARGET_BYTES
        && input.has(position.partitionEnd())) {
      if (position.partitionEnd() - discarded >= Batch.TARGET_ROWS) {
        workspace.checkpoint();
        discarded = position.partitionEnd();
        input.discard(position.partitionStart(), discarded);
      }
      addGroup(columns);
      count++;
    }
    if (count == 0) {
      input.close();
      return null;
    }
    return new Batch(columns, count);
  }

  private void addGroup(List<Vector> columns) {
    position.skipPartition(partitions);
    kept.seek(position.row());
    for (int column = 0; column < keptWidth; column++) {
      columns.get(column).add(kept.column(column), kept.index());
    }
    for (int call = 0; call < evaluations.size(); call++) {
      evaluations.get(call).addResult(columns.get(keptWidth + call));
    }
  }

  @Override
  public void close() {
    input.close();
  }
}
