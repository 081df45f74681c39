package org.dormer.evaluator.operator;

import java.util.List;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.hash.KeySet;
import org.dormer.evaluator.spill.Workspace;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the first row of each key, in input order. It streams while the keys seen fit in memory,
 * and leaves the rows that it then cannot decide on to a {@link DistinctBySorting}.
 */
public final class Distinct implements Rows {
  private final Rows input;
  private final List<Integer> keyColumns;
  private final Workspace workspace;
  private final KeySet seen;
  private @Nullable Rows overflow;

  public Distinct(Rows input, List<Integer> keyColumns, Workspace workspace) {
    this.input = input;
    this.keyColumns = List.copyOf(keyColumns);
    this.workspace = workspace;
    seen = new KeySet(this.keyColumns, workspace.reserve());
  }

  @Override
  public @Nullable Batch next() {
    while (overflow == null) {
      workspace.checkpoint();
      Batch batch = input.next();
      if (batch == null) {
        seen.clear();
        return null;
      }
      if (seen.tryMakeRoom(batch)) {
        Batch fresh = seen.unseen(batch, true);
        if (fresh.size() > 0) {
          return fresh;
        }
      } else {
        overflow =
            new DistinctBySorting(
                new Undecided(batch), batch.columns().size(), keyColumns, workspace);
      }
    }
    return overflow.next();
  }

  @Override
  public void close() {
    seen.clear();
    if (overflow != null) {
      overflow.close();
    }
    input.close();
  }

  /** The rest of the input, without the rows whose keys have been passed on. */
  private final class Undecided implements Rows {
    private @Nullable Batch pending;

    Undecided(Batch first) {
      pending = first;
    }

    @Override
    public @Nullable Batch next() {
      while (pending != null) {
        workspace.checkpoint();
        Batch fresh = seen.unseen(pending, false);
        pending = input.next();
        if (fresh.size() > 0) {
          return fresh;
        }
      }
      return null;
    }

    @Override
    public void close() {
      seen.clear();
    }
  }
}
