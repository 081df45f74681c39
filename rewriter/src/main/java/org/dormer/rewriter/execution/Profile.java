package org.dormer.rewriter.execution;

import java.util.IdentityHashMap;
import java.util.Locale;
import java.util.function.Supplier;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.spill.Workspace;
import org.dormer.rewriter.plan.PlanNode;
import org.jspecify.annotations.Nullable;

/**
 * What each node costs in one execution, for EXPLAIN ANALYZE. No moment and no spilled byte is
 * booked twice, so the figures of a node leave out those of its inputs.
 */
final class Profile {
  private static final class Cost {
    long runs;
    long rows;
    long nanos;
    long bytesSpilled;
  }

  private final Workspace workspace;
  private final IdentityHashMap<PlanNode, Cost> costs = new IdentityHashMap<>();
  private final long start = System.nanoTime();

  /** At first one outside all nodes, whose work is to store the result. */
  private Cost payer = new Cost();

  private long bookedUntil = start;
  private long bookedBytes;

  Profile(Workspace workspace) {
    this.workspace = workspace;
  }

  /** Opens the rows of a node, and books the work on them to it. */
  Rows measured(PlanNode node, Supplier<Rows> opening) {
    Cost cost = costs.computeIfAbsent(node, unseen -> new Cost());
    Rows rows = charge(cost, opening);
    return new Rows() {
      private boolean started;

      @Override
      public @Nullable Batch next() {
        cost.runs += started ? 0 : 1;
        started = true;
        Batch batch = Profile.this.<@Nullable Batch>charge(cost, rows::next);
        cost.rows += batch == null ? 0 : batch.size();
        return batch;
      }

      @Override
      public void close() {
        Cost outer = switchTo(cost);
        try {
          rows.close();
        } finally {
          switchTo(outer);
        }
      }
    };
  }

  /** What EXPLAIN ANALYZE adds to a node's line. */
  String of(PlanNode node) {
    Cost cost = costs.get(node);
    if (cost == null || cost.runs == 0) {
      return " (never run)";
    }
    String runs = cost.runs > 1 ? " runs=" + cost.runs : "";
    return " (" + figures(cost.rows, cost.nanos, cost.bytesSpilled) + runs + ")";
  }

  /** The line for the whole execution, which ends here. */
  String total(long rows) {
    return "Total (" + figures(rows, System.nanoTime() - start, workspace.bytesSpilled()) + ")";
  }

  private static String figures(long rows, long nanos, long bytesSpilled) {
    return String.format(
        Locale.ROOT, "rows=%d time=%.1fms spilled=%dB", rows, nanos / 1e6, bytesSpilled);
  }

  private <T extends @Nullable Object> T charge(Cost cost, Supplier<T> work) {
    Cost outer = switchTo(cost);
    try {
      return work.get();
    } finally {
      switchTo(outer);
    }
  }

  /** Returns the payer until now. */
  private Cost switchTo(Cost next) {
    long now = System.nanoTime();
    long bytes = workspace.bytesSpilled();
    Cost previous = payer;
    previous.nanos += now - bookedUntil;
    previous.bytesSpilled += bytes - bookedBytes;
    bookedUntil = now;
    bookedBytes = bytes;
    payer = next;
    return previous;
  }
}
