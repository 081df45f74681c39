package org.dormer.evaluator.window;

import java.util.List;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.spill.Workspace;
import org.jspecify.annotations.Nullable;

/**
 * Gives the rows of a {@link SortAggregate} without an order, but in no order themselves. It keeps
 * the first groups that it meets in a table, and sorts only the rows of those that do not fit.
 */
public final class HashAggregate implements Rows {
  private final Rows input;
  private final Workspace workspace;
  private final GroupTable table;
  private final Rows sorted;
  private final Rows hashed;
  private boolean drained;

  /** Takes only calls that it {@link #accepts}. */
  public HashAggregate(
      Rows input,
      List<Integer> groupBy,
      List<WindowCall> calls,
      List<Integer> keep,
      Workspace workspace) {
    this.input = input;
    this.workspace = workspace;
    List<Fold<?>> folds =
        calls.stream().<Fold<?>>map(call -> ((Fold.Aggregate) call.function()).fold()).toList();
    table = new GroupTable(groupBy, folds, keep, workspace);
    sorted = new SortAggregate(new Overflow(), groupBy, List.of(), calls, keep, workspace);
    hashed = table.groups();
  }

  public static boolean accepts(List<WindowCall> calls) {
    return calls.stream().allMatch(call -> call.function() instanceof Fold.Aggregate);
  }

  @Override
  public @Nullable Batch next() {
    Batch groups = drained ? null : sorted.next();
    drained = groups == null;
    return drained ? hashed.next() : groups;
  }

  @Override
  public void close() {
    hashed.close();
    sorted.close();
  }

  /** The rows that the table turns away. */
  private final class Overflow implements Rows {
    @Override
    public @Nullable Batch next() {
      for (Batch batch = input.next(); batch != null; batch = input.next()) {
        workspace.checkpoint();
        Batch rest = table.add(batch);
        if (rest.size() > 0) {
          return rest;
        }
      }
      return null;
    }

    @Override
    public void close() {
      input.close();
    }
  }
}
