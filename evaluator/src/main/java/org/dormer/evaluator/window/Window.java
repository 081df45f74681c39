package org.dormer.evaluator.window;

import java.util.Arrays;
import java.util.List;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.sort.SortKey;
import org.dormer.evaluator.spill.Workspace;
import org.dormer.evaluator.store.RowStore;
import org.jspecify.annotations.Nullable;

/**
 * Computes window functions that share one sort. Rows come out stably sorted by the partition
 * columns (ascending, NULLs first) and then the order keys. They have the input's {@code keep}
 * columns, and then one column for each call.
 */
public final class Window implements Rows {
  private final WindowInput input;
  private final Workspace workspace;
  private final Position position;
  private final GroupCursor partitions;
  private final RowStore.Cursor kept;
  private final WindowFunction.Evaluation[] evaluations;

  public Window(
      Rows input,
      List<Integer> partitionBy,
      List<SortKey> orderBy,
      List<WindowCall> calls,
      List<Integer> keep,
      Workspace workspace) {
    this(input, Omitted.NOTHING, partitionBy, orderBy, calls, keep, workspace);
  }

  /** For an input that is only a part of one partition. */
  public Window(
      Rows input,
      Omitted omitted,
      List<Integer> partitionBy,
      List<SortKey> orderBy,
      List<WindowCall> calls,
      List<Integer> keep,
      Workspace workspace) {
    this.position = new Position(omitted);
    this.input = new WindowInput(input, partitionBy, orderBy, keep, workspace);
    this.workspace = workspace;
    partitions = this.input.partitions();
    kept = this.input.keptColumns();
    evaluations =
        calls.stream()
            .map(call -> call.function().start(new WindowContext(this.input, position, call, null)))
            .toArray(WindowFunction.Evaluation[]::new);
  }

  @Override
  public @Nullable Batch next() {
    workspace.checkpoint();
    long first = position.row() + 1;
    if (!input.has(first)) {
      input.close();
      return null;
    }
    input.discard(position.partitionStart(), first);
    kept.seek(first);
    int available = kept.page().size() - kept.index();
    Vector[] results = new Vector[evaluations.length];
    Arrays.setAll(results, call -> new Vector(available));
    int count = evaluate(available, results);
    return kept.page().slice(kept.index(), kept.index() + count).with(results);
  }

  @Override
  public void close() {
    input.close();
  }

  /** Returns the number of rows done, which is less than asked if the results are large. */
  private int evaluate(int rows, Vector[] results) {
    int count = 0;
    for (long bytes = 0; count < rows && bytes < Batch.TARGET_BYTES; count++) {
      position.advance(partitions);
      bytes = 0;
      for (int call = 0; call < results.length; call++) {
        evaluations[call].addResult(results[call]);
        bytes += results[call].byteSize();
      }
    }
    return count;
  }
}
