package org.dormer.evaluator.operator;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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

class OperatorTest {
  private static final int KEY_COLUMNS = 3;

  @Property(tries = 400, seed = "2")
  void sortIsStable(@ForAll long seed) {
    Random random = new Random(seed);
    List<SortKey> keys = anyKeys(random);
    Table table = anyTable(random, keys);
    Rows input = table.scan(Runs.anyBatchSize(random));
    Table result = Runs.run(Runs.anyBudget(random), workspace -> new Sort(input, keys, workspace));
    assertThat(result).isEqualTo(table.sorted(keys));
  }

  @Property(tries = 150, seed = "3")
  void topIsTheStartOfTheSort(@ForAll long seed) {
    Random random = new Random(seed);
    List<SortKey> keys = anyKeys(random);
    Table table = anyTable(random, keys);
    long limit = Domain.pick(random, 0L, 1L, 7L, 300L, 5000L, Long.MAX_VALUE);
    Rows input = table.scan(Runs.anyBatchSize(random));
    Table result =
        Runs.run(Runs.anyBudget(random), workspace -> Sort.top(input, keys, limit, workspace));
    assertThat(result.rows()).isEqualTo(table.sorted(keys).rows().stream().limit(limit).toList());
  }

  @Property(tries = 150, seed = "4")
  void distinctKeepsTheFirstRowOfEachKeyInInputOrder(@ForAll long seed) {
    Random random = new Random(seed);
    List<SortKey> keys = anyKeys(random);
    List<Integer> columns = keys.stream().map(SortKey::column).toList();
    Table table = anyTable(random, keys);
    Rows input = table.scan(Runs.anyBatchSize(random));
    Table result =
        Runs.run(Runs.anyBudget(random), workspace -> new Distinct(input, columns, workspace));
    Set<List<Object>> seen = new TreeSet<>(Table.order(keys));
    assertThat(result.rows()).isEqualTo(table.rows().stream().filter(seen::add).toList());
  }

  @Property(tries = 100, seed = "5")
  void limitSkipsAndCounts(@ForAll long seed) {
    Random random = new Random(seed);
    Table table = Table.of(random.nextInt(30), row -> new Object[] {"row " + row});
    long offset = Domain.pick(random, 0L, 1L, 8L, Long.MAX_VALUE);
    long count = Domain.pick(random, 0L, 1L, 9L, Long.MAX_VALUE);
    assertThat(Table.read(new Limit(table.scan(4), offset, count)).rows())
        .isEqualTo(table.rows().stream().skip(offset).limit(count).toList());
  }

  @Test
  void projectComputesEachOutput() {
    Rows rows =
        new Project(Table.column(1L, 2L).scan(1), List.of(Table.constant("x"), Scalar.column(0)));
    assertThat(Table.read(rows).rows()).containsExactly(List.of("x", 1L), List.of("x", 2L));
  }

  @Test
  void rowsMayHaveNoColumns() {
    Table table = Table.of(500, row -> new Object[0]);
    assertThat(Runs.run(0, workspace -> new Sort(table.scan(7), List.of(), workspace)))
        .isEqualTo(table);
    assertThat(Runs.run(0, workspace -> new Distinct(table.scan(7), List.of(), workspace)).rows())
        .hasSize(1);
  }

  @Test
  void topOfManyRowsSpillsNothing() {
    Table descending = Table.of(100_000, row -> new Object[] {(long) -row});
    try (Workspace workspace = Runs.workspace(new MemoryBudget(64 << 10))) {
      Rows top = Sort.top(descending.scan(4096), List.of(SortKey.ascending(0)), 2, workspace);
      assertThat(Table.read(top)).isEqualTo(Table.column(-99_999L, -99_998L));
      assertThat(workspace.bytesSpilled()).isZero();
    }
  }

  @Test
  void sortKeepsItsBatchesSmallWhenRowsAreWide() {
    Table table = Table.of(300, row -> new Object[] {(long) -row, "x".repeat(20_000)});
    try (Workspace workspace = Runs.workspace(new MemoryBudget(Long.MAX_VALUE));
        Rows sort = new Sort(table.scan(10), List.of(SortKey.ascending(0)), workspace)) {
      assertThat(sort.next().byteSize()).isLessThan(2L * Batch.TARGET_BYTES);
    }
  }

  private static List<SortKey> anyKeys(Random random) {
    return IntStream.range(0, random.nextInt(1, KEY_COLUMNS + 1))
        .mapToObj(column -> Runs.anyKey(column, random))
        .toList();
  }

  /** Key columns and then the row's number, now and then already sorted. */
  private static Table anyTable(Random random, List<SortKey> keys) {
    List<Supplier<Object>> columns =
        Stream.generate(() -> Domain.pick(random, Domain.values()).column(random))
            .limit(KEY_COLUMNS)
            .toList();
    Table table =
        Table.of(
            random.nextInt(Domain.pick(random, 3, 40, 40, 600, 600, 2000, 10_000)),
            row ->
                Stream.concat(columns.stream().map(Supplier::get), Stream.of((long) row))
                    .toArray());
    return random.nextInt(6) == 0 ? table.sorted(keys) : table;
  }
}
