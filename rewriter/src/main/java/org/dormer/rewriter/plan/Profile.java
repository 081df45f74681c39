package org.dormer.rewriter.plan;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.spill.Workspace;
import org.dormer.rewriter.expression.Term;
import org.jspecify.annotations.Nullable;

/**
 * What each step costs in one run, for EXPLAIN ANALYZE. No moment and no spilled byte is booked
 * twice, so the figures of a step leave out those of its inputs.
 */
final class Profile {
  private static final class Cost {
    long runs;
    long rows;
    long nanos;
    long bytesSpilled;
  }

  private final Workspace workspace;
  private final IdentityHashMap<Step, Gauge> gauges = new IdentityHashMap<>();
  private final long start = System.nanoTime();

  /** At first one outside all steps, whose work is to store the result. */
  private Cost payer = new Cost();

  private long bookedUntil = start;
  private long bookedBytes;

  Profile(Workspace workspace) {
    this.workspace = workspace;
  }

  /** A step that does the same, and is measured, as are all the steps below it. */
  Step watch(Step step) {
    Gauge gauge = gauges.get(step);
    if (gauge == null) {
      List<RelNode> inputs =
          step.getInputs().stream().<RelNode>map(input -> watch(Step.of(input))).toList();
      gauge = new Gauge(step.over(inputs));
      gauges.put(step, gauge);
    }
    return gauge;
  }

  /** What EXPLAIN ANALYZE adds to a step's line. */
  String of(Step step) {
    Gauge gauge = gauges.get(step);
    if (gauge == null || gauge.cost.runs == 0) {
      return " (never run)";
    }
    Cost cost = gauge.cost;
    String runs = cost.runs > 1 ? " runs=" + cost.runs : "";
    return " (" + figures(cost.rows, cost.nanos, cost.bytesSpilled) + runs + ")";
  }

  /** The line for the whole run, which ends here. */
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

  /** Passes on the rows of one step. */
  private final class Gauge extends Step {
    private final Cost cost = new Cost();

    Gauge(Step measured) {
      super(measured.getCluster(), List.of(measured), measured.terms());
    }

    @Override
    Rows open(List<Term> wanted, Run run) {
      Rows rows = charge(cost, () -> source(0).open(wanted, run));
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

    @Override
    Step over(List<RelNode> others) {
      return new Gauge(Step.of(others.get(0)));
    }

    @Override
    String details() {
      return source(0).details();
    }
  }
}
