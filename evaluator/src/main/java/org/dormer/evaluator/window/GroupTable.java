package org.dormer.evaluator.window;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.dormer.evaluator.aggregate.Accumulator;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.hash.KeySet;
import org.dormer.evaluator.spill.Reservation;
import org.dormer.evaluator.spill.Workspace;
import org.dormer.evaluator.store.RowStore;
import org.jspecify.annotations.Nullable;

/** Groups by their keys, each with its first row and with an accumulator for each {@link Fold}. */
final class GroupTable {
  /** More groups are sorted faster than they are looked up. */
  private static final int MAX_GROUPS = 1 << 16;

  /** No accumulator is larger, with the reference to it. */
  private static final int ACCUMULATOR_BYTES = 96;

  private final List<Integer> keep;
  private final Workspace workspace;
  private final KeySet keys;
  private final Reservation memory;
  private final RowStore firstRows;
  private final List<Totals<?>> totals = new ArrayList<>();

  /** The number of groups whose accumulators the reservation covers. */
  private int room;

  /** Once a key is turned away, so is every new one: else a group could be in two places. */
  private boolean full;

  GroupTable(List<Integer> groupBy, List<Fold<?>> folds, List<Integer> keep, Workspace workspace) {
    this.keep = keep;
    this.workspace = workspace;
    keys = new KeySet(groupBy, workspace.reserve());
    memory = workspace.reserve();
    firstRows = new RowStore(workspace, memory);
    folds.forEach(fold -> totals.add(new Totals<>(fold)));
  }

  /** Adds the rows of a batch, and returns those of the groups for which there is no room. */
  Batch add(Batch batch) {
    full = full || !tryMakeRoom(batch);
    int known = keys.size();
    int[] groups = full ? keys.numbers(batch) : keys.add(batch);
    int[] firsts = new int[keys.size() - known];
    for (int row = 0, found = 0; found < firsts.length; row++) {
      if (groups[row] == known + found) {
        firsts[found++] = row;
      }
    }
    if (firsts.length > 0) {
      firstRows.append(batch.project(keep).select(firsts, firsts.length));
    }
    // An argument is computed once for each row, here or by whoever takes the rest.
    Batch own = full ? batch.filter(row -> groups[row] >= 0) : batch;
    int[] ownGroups = full ? Arrays.stream(groups).filter(group -> group >= 0).toArray() : groups;
    if (own.size() > 0) {
      totals.forEach(each -> each.add(own, ownGroups));
    }
    return full ? batch.filter(row -> groups[row] < 0) : batch.slice(0, 0);
  }

  private boolean tryMakeRoom(Batch batch) {
    int more = Math.max(0, keys.size() + batch.size() - room);
    room += more;
    return keys.size() < MAX_GROUPS
        && keys.tryMakeRoom(batch)
        && memory.tryGrow((long) more * ACCUMULATOR_BYTES * totals.size());
  }

  /** The groups in the order of their first rows. Nothing may be added once they are read. */
  Rows groups() {
    Rows rows = firstRows.scan();
    return new Rows() {
      private int done;

      @Override
      public @Nullable Batch next() {
        Batch firsts = rows.next();
        if (firsts == null) {
          close();
          return null;
        }
        int from = done;
        done += firsts.size();
        return firsts.with(
            totals.stream().map(each -> each.results(from, done)).toArray(Vector[]::new));
      }

      @Override
      public void close() {
        keys.clear();
        firstRows.close();
        totals.forEach(each -> each.values.close());
        totals.clear();
        memory.clear();
      }
    };
  }

  private final class Totals<A extends Accumulator<A>> {
    private final Fold<A> fold;
    private final RowStore values = new RowStore(workspace, memory);
    private final ColumnReader reader = new ColumnReader(values, 0, workspace);
    private final List<A> accumulators = new ArrayList<>();

    Totals(Fold<A> fold) {
      this.fold = fold;
    }

    void add(Batch rows, int[] groups) {
      while (accumulators.size() < keys.size()) {
        accumulators.add(fold.factory().apply(reader));
      }
      long first = values.size();
      values.discardBefore(first);
      values.append(new Batch(List.of(fold.value().evaluate(rows)), rows.size()));
      for (int row = 0; row < groups.length; row++) {
        accumulators.get(groups[row]).add(first + row, first + row + 1);
      }
    }

    Vector results(int from, int to) {
      Vector results = new Vector(to - from);
      accumulators.subList(from, to).forEach(total -> fold.result().accept(total, results));
      return results;
    }
  }
}
