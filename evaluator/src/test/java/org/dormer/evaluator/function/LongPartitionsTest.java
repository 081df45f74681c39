package org.dormer.evaluator.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.dormer.evaluator.Domain;
import org.dormer.evaluator.Runs;
import org.dormer.evaluator.Table;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.sort.SortKey;
import org.dormer.evaluator.spill.MemoryBudget;
import org.dormer.evaluator.spill.Workspace;
import org.dormer.evaluator.window.Bound;
import org.dormer.evaluator.window.Frame;
import org.dormer.evaluator.window.OrderKey;
import org.dormer.evaluator.window.Window;
import org.dormer.evaluator.window.WindowCall;
import org.dormer.evaluator.window.WindowFunction;
import org.junit.jupiter.api.Test;

/**
 * Frames that pass through several spans, or outgrow memory. These are too long for the naive
 * evaluator, so only some rows are worked out from their frames.
 */
class LongPartitionsTest {
  private static final int ROWS = 40_000;
  private static final int ROWS_CHECKED = 25;
  private static final int VALUE = 0;
  private static final int GROUP = 1;
  private static final int OFFSET = 2;
  private static final int PARTITION = 3;
  private static final Scalar X = Scalar.column(VALUE);
  private static final Scalar HALF = Table.constant(0.5);
  private static final int MAX_SMALL = 12;

  /** The values up to a small limit, as text, so that the rows to be joined are few. */
  private static final Scalar SMALL =
      RowWise.of(
          X,
          (values, row, result) -> {
            if (values.integer(row) <= MAX_SMALL) {
              result.addText(Long.toString(values.integer(row)));
            } else {
              result.addNull();
            }
          });

  private static final long UNBOUNDED = ROWS;
  private static final long PER_ROW = -1;

  private static final List<WindowFunction> FUNCTIONS =
      List.of(
          new ContinuousPercentile(X, HALF, false),
          new ModeAggregate(X, X, false),
          DistinctAggregate.count(List.of(X)),
          new DistinctAggregate(new ExactSum(X), List.of(X), false),
          new DistinctAggregate(
              new Concatenation(
                  SMALL,
                  Table.constant(","),
                  List.of(new OrderKey(X, false, true)),
                  new Concatenation.Brackets("", "", ""),
                  100),
              List.of(X),
              false),
          // Keys that are not the order's are ranked apart.
          new DistinctAggregate(
              new DiscretePercentile(X, X, HALF, false), List.of(Scalar.column(VALUE), X), false));

  private record Case(
      long cardinality,
      int groupRows,
      int partitionRows,
      long preceding,
      long following,
      Frame.Exclusion exclusion) {
    Table table() {
      return Table.of(
          ROWS,
          row ->
              new Object[] {
                value(row) < 0 ? null : value(row),
                (long) (row / groupRows),
                offset(row),
                (long) (row / partitionRows)
              });
    }

    /** -1 stands for NULL. */
    long value(int row) {
      return new SplittableRandom(row).nextLong(-1, cardinality);
    }

    long offset(int row) {
      return preceding == PER_ROW ? 300L + row % 7 * 3L + (row % 5000 == 0 ? row : 0) : preceding;
    }

    Frame frame() {
      Bound start =
          preceding == PER_ROW
              ? new Bound.PerRow(Scalar.column(OFFSET), true)
              : preceding == UNBOUNDED ? new Bound.Unbounded() : new Bound.Offset(-preceding);
      return new Frame(Frame.Unit.ROWS, start, new Bound.Offset(following), exclusion);
    }

    long[] sortedFrame(int row) {
      return IntStream.range(0, ROWS)
          .filter(other -> other / partitionRows == row / partitionRows)
          .filter(other -> other >= row - offset(row) && other <= row + following)
          .filter(other -> !excludes(row, other))
          .mapToLong(this::value)
          .filter(value -> value >= 0)
          .sorted()
          .toArray();
    }

    private boolean excludes(int row, int other) {
      boolean peer = row / groupRows == other / groupRows;
      return switch (exclusion) {
        case NO_OTHERS -> false;
        case CURRENT_ROW -> other == row;
        case GROUP -> peer;
        case TIES -> peer && other != row;
      };
    }
  }

  @Property(tries = 20, seed = "2")
  void agreeWithTheirFrames(@ForAll long seed) {
    Random random = new Random(seed);
    Case tried =
        new Case(
            Domain.pick(random, 10, 3000, 1_000_000),
            Domain.pick(random, 3, 100, 11_000),
            Domain.pick(random, 7, 700, ROWS, ROWS, ROWS),
            Domain.pick(random, 10L, 3000L, 15_000L, UNBOUNDED, PER_ROW),
            Domain.pick(random, 0L, 40L, 9000L, UNBOUNDED),
            Domain.pick(random, Frame.Exclusion.values()));
    Table result =
        Runs.run(
            Domain.pick(random, 0L, 1L << 20, Long.MAX_VALUE),
            workspace -> window(tried, workspace));
    for (int row : random.ints(ROWS_CHECKED, 0, ROWS).toArray()) {
      assertThat(result.rows().get(row))
          .as("row %d of %s", row, tried)
          .isEqualTo(expected(tried.sortedFrame(row)));
    }
  }

  @Test
  void canBeCancelledAtAnyPointAndLeaveNothingReserved() {
    Case tried = new Case(5000, 100, ROWS, 15_000, 9000, Frame.Exclusion.TIES);
    for (int allowed = 1; allowed < 3000; allowed *= 3) {
      int[] left = {allowed};
      Runnable checkpoint =
          () -> {
            if (--left[0] <= 0) {
              throw new CancellationException();
            }
          };
      MemoryBudget budget = new MemoryBudget(1 << 20);
      try (Workspace workspace =
          new Workspace(
              budget, Path.of(System.getProperty("java.io.tmpdir")), Long.MAX_VALUE, checkpoint)) {
        Rows window = window(tried, workspace);
        assertThatThrownBy(() -> Table.read(window)).isInstanceOf(CancellationException.class);
        assertThat(budget.reserved()).isZero();
      }
    }
  }

  private static Rows window(Case tried, Workspace workspace) {
    return new Window(
        tried.table().scan(Batch.TARGET_ROWS),
        List.of(PARTITION),
        List.of(SortKey.ascending(GROUP)),
        FUNCTIONS.stream().map(function -> new WindowCall(function, 1, tried.frame())).toList(),
        List.of(),
        workspace);
  }

  private static List<Object> expected(long[] sorted) {
    if (sorted.length == 0) {
      return Arrays.asList(null, null, 0L, null, "", null);
    }
    long[] distinct = LongStream.of(sorted).distinct().toArray();
    long mode = sorted[0];
    for (int index = 1, most = 1; index < sorted.length; index++) {
      if (index >= most && sorted[index - most] == sorted[index]) {
        mode = sorted[index];
        most++;
      }
    }
    return List.of(
        (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2.0,
        mode,
        (long) distinct.length,
        LongStream.of(distinct).sum(),
        LongStream.of(distinct)
            .filter(value -> value <= MAX_SMALL)
            .mapToObj(Long::toString)
            .collect(Collectors.joining(",")),
        distinct[(distinct.length - 1) / 2]);
  }
}
