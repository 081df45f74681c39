package org.dormer.evaluator.join;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.dormer.evaluator.Domain;
import org.dormer.evaluator.Runs;
import org.dormer.evaluator.Table;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.sort.SortKey;
import org.dormer.evaluator.spill.MemoryBudget;
import org.dormer.evaluator.spill.Workspace;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JoinTest {
  private static final List<Integer> FIRST = List.of(0);

  /** Left rows are (number, key, key), and right rows are (key, key, number). */
  @Property(tries = 200, seed = "21")
  void equalsNestedLoops(@ForAll long seed) {
    Random random = new Random(seed);
    Supplier<Object> first = Domain.pick(random, Domain.values()).column(random);
    Supplier<Object> second = Domain.pick(random, Domain.values()).column(random);
    int leftSize = random.nextInt(Domain.pick(random, 3, 40, 200, 200, 6000));
    int rightSize =
        random.nextInt(Math.min(6000, Domain.pick(random, 500, 40_000) / (leftSize + 1)) + 2);
    Table left = Table.of(leftSize, row -> new Object[] {(long) row, first.get(), second.get()});
    Table right = Table.of(rightSize, row -> new Object[] {first.get(), second.get(), (long) row});
    int keys = Domain.pick(random, 0, 1, 1, 2);
    boolean outer = random.nextBoolean();
    int rarity = Domain.pick(random, 1, 1, 2, 50);
    Predicate<List<Object>> condition =
        row -> (31 * (Long) row.get(0) + (Long) row.get(5)) % rarity == 0;
    long budget = Runs.anyBudget(random);

    Table result =
        Runs.run(
            budget,
            workspace ->
                new Join(
                    left.scan(Runs.anyBatchSize(random)),
                    right.scan(Runs.anyBatchSize(random)),
                    List.of(1, 2).subList(0, keys),
                    List.of(0, 1).subList(0, keys),
                    3,
                    outer,
                    rarity == 1 ? null : scalar(condition),
                    workspace));

    List<SortKey> numbers = List.of(SortKey.ascending(0), SortKey.ascending(5));
    assertThat(budget == Long.MAX_VALUE ? result : result.sorted(numbers))
        .isEqualTo(nestedLoops(left, right, keys, outer, condition));
  }

  @Test
  void rowsMayHaveNoColumns() {
    Table table = Table.of(100, row -> new Object[0]);
    for (long budget : new long[] {0, Long.MAX_VALUE}) {
      Table result =
          Runs.run(
              budget,
              workspace ->
                  new Join(
                      table.scan(7),
                      table.scan(9),
                      List.of(),
                      List.of(),
                      0,
                      true,
                      null,
                      workspace));
      assertThat(result.rows()).hasSize(10_000);
    }
  }

  @Test
  void batchesStaySmallWhenWideRowsRepeat() {
    Table wide = Table.of(3, row -> new Object[] {1L, "x".repeat(20_000)});
    Table narrow = Table.of(5000, row -> new Object[] {1L, ""});
    for (List<Table> sides : List.of(List.of(wide, narrow), List.of(narrow, wide))) {
      try (Workspace workspace = Runs.workspace(new MemoryBudget(Long.MAX_VALUE));
          Rows join = onFirst(sides.get(0).scan(5000), sides.get(1).scan(5000), workspace)) {
        assertThat(join.next().byteSize()).isLessThan(2L * Batch.TARGET_BYTES);
      }
    }
  }

  @Test
  void finishesTheRightBeforeItTouchesTheLeftAndClosesEachOnce() {
    for (long budget : new long[] {0, Long.MAX_VALUE}) {
      List<String> events = new ArrayList<>();
      Runs.run(
          budget,
          workspace -> {
            Rows join = onFirst(logged("left", events), logged("right", events), workspace);
            assertThat(events).isEmpty();
            return join;
          });
      assertThat(String.join(" ", events))
          .isEqualTo("right right right /right left left left /left");
    }
  }

  @Test
  void stopsAtACheckpointWhileNothingMatchesAndGivesBackItsMemory(@TempDir Path directory) {
    Table table = Table.of(20_000, row -> new Object[] {(long) row});
    MemoryBudget budget = new MemoryBudget(256 << 10);
    boolean[] cancelled = {false};
    Scalar never =
        batch -> {
          cancelled[0] = true;
          return Table.constant(0L).evaluate(batch);
        };
    Runnable checkpoint =
        () -> {
          if (cancelled[0]) {
            throw new IllegalStateException("cancelled");
          }
        };
    try (Workspace workspace = new Workspace(budget, directory, Long.MAX_VALUE, checkpoint)) {
      Rows join =
          new Join(
              table.scan(4096), table.scan(4096), List.of(), List.of(), 1, false, never, workspace);
      assertThatThrownBy(() -> Table.read(join)).hasMessage("cancelled");
      assertThat(budget.reserved()).isZero();
    }
  }

  private static Rows onFirst(Rows left, Rows right, Workspace workspace) {
    return new Join(left, right, FIRST, FIRST, 2, false, null, workspace);
  }

  private static Rows logged(String name, List<String> events) {
    Rows rows = Table.of(2, row -> new Object[] {(long) row, name}).scan(1);
    return new Rows() {
      @Override
      public Batch next() {
        events.add(name);
        return rows.next();
      }

      @Override
      public void close() {
        events.add("/" + name);
      }
    };
  }

  private static Scalar scalar(Predicate<List<Object>> condition) {
    return batch ->
        Table.vector(
            Table.read(Rows.of(batch)).rows().stream()
                .map(row -> condition.test(row) ? 1L : null)
                .toArray());
  }

  private static Table nestedLoops(
      Table left, Table right, int keys, boolean outer, Predicate<List<Object>> condition) {
    List<List<Object>> rows = new ArrayList<>();
    for (List<Object> a : left.rows()) {
      int before = rows.size();
      for (List<Object> b : right.rows()) {
        if (IntStream.range(0, keys).allMatch(key -> matches(a.get(key + 1), b.get(key)))
            && condition.test(beside(a, b))) {
          rows.add(beside(a, b));
        }
      }
      if (outer && rows.size() == before) {
        rows.add(beside(a, Collections.nCopies(3, null)));
      }
    }
    return new Table(rows);
  }

  private static boolean matches(Object a, Object b) {
    return a != null && Table.compare(a, b) == 0;
  }

  private static List<Object> beside(List<Object> a, List<Object> b) {
    List<Object> row = new ArrayList<>(a);
    row.addAll(b);
    return row;
  }
}
