package org.dormer.evaluator.operator;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.dormer.evaluator.Domain;
import org.dormer.evaluator.Runs;
import org.dormer.evaluator.Table;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.operator.TopRows.Ties;
import org.dormer.evaluator.sort.SortKey;
import org.junit.jupiter.api.Test;

class TopRowsTest {
  private static final List<Integer> FIRST = List.of(0);
  private static final List<SortKey> BY_SECOND = List.of(SortKey.ascending(1));

  /** Rows are two partition keys, two order keys and the row's number. */
  @Property(tries = 250, seed = "22")
  void keepsTheBestRowsWithTheirRanksInInputOrder(@ForAll long seed) {
    Random random = new Random(seed);
    List<Supplier<Object>> columns =
        Stream.generate(() -> Domain.pick(random, Domain.values()).column(random))
            .limit(4)
            .toList();
    Table table =
        Table.of(
            random.nextInt(Domain.pick(random, 3, 40, 600, 600, 3000)),
            row ->
                Stream.concat(columns.stream().map(Supplier::get), Stream.of((long) row))
                    .toArray());
    List<Integer> partitionBy = List.of(0, 1).subList(0, Domain.pick(random, 0, 1, 1, 2));
    List<SortKey> orderBy =
        List.of(Runs.anyKey(2, random), Runs.anyKey(3, random)).subList(0, random.nextInt(3));
    long k = Domain.pick(random, -1L, 0L, 1L, 1L, 2L, 3L, 3L, 20L, 400L, Long.MAX_VALUE);
    Ties ties = Domain.pick(random, Ties.values());
    Rows input = table.scan(Runs.anyBatchSize(random));
    long budget = Runs.anyBudget(random);

    Table result =
        Runs.run(budget, workspace -> new TopRows(input, partitionBy, orderBy, k, ties, workspace));

    Map<List<Object>, Long> expected = best(table, partitionBy, orderBy, k, ties);
    assertThat(best(result, partitionBy, orderBy, k, ties)).isEqualTo(expected);
    assertThat(result.values(4)).isSorted();
    if (budget == Long.MAX_VALUE) {
      assertThat(result.rows()).hasSize(expected.size());
    }
  }

  @Test
  void keepsKRowsOfEachPartitionWhenEveryRowBeatsThoseBefore() {
    Table table = Table.of(150_000, row -> new Object[] {(long) row % 200, (long) -row});
    for (long budget : new long[] {1 << 20, Long.MAX_VALUE}) {
      assertThat(top(table, 3, budget).rows()).isEqualTo(table.rows().subList(149_400, 150_000));
    }
  }

  @Test
  void dropsRowsThatDifferOnlyPastTheirScores() {
    Table table = Table.of(80_000, row -> new Object[] {0L, "a long prefix " + (999_999 - row)});
    assertThat(top(table, 2, Long.MAX_VALUE).rows())
        .isEqualTo(table.rows().subList(79_998, 80_000));
  }

  @Property(tries = 100, seed = "24")
  void scoresNeverFallAlongTheOrder(@ForAll long seed) {
    Random random = new Random(seed);
    SortKey key = Runs.anyKey(0, random);
    Supplier<Object> values = Domain.pick(random, Domain.values()).column(random);
    Table table = Table.of(100, row -> new Object[] {values.get()}).sorted(List.of(key));
    Vector sorted = Table.vector(table.values(0).toArray());
    assertThat(IntStream.range(0, 100).mapToLong(row -> key.score(sorted, row)).toArray())
        .isSorted();
  }

  @Test
  void goesOnPruningWhenThePartitionsOutgrowItsMemory() {
    Table table = Table.of(100_000, row -> new Object[] {(long) row / 10, (long) -row});
    assertThat(top(table, 1, 64 << 10).rows()).hasSizeBetween(10_000, 11_000);
  }

  private static Table top(Table table, long k, long budget) {
    return Runs.run(
        budget,
        workspace -> new TopRows(table.scan(256), FIRST, BY_SECOND, k, Ties.RANK, workspace));
  }

  /** The rows whose rank is at most {@code k}, each with that rank. */
  private static Map<List<Object>, Long> best(
      Table table, List<Integer> partitionBy, List<SortKey> orderBy, long k, Ties ties) {
    Comparator<List<Object>> partitions =
        Table.order(partitionBy.stream().map(SortKey::ascending).toList());
    Comparator<List<Object>> peers = partitions.thenComparing(Table.order(orderBy));
    Map<List<Object>, Long> best = new HashMap<>();
    List<Object> previous = null;
    long number = 0;
    long rank = 0;
    for (List<Object> row : table.rows().stream().sorted(peers).toList()) {
      if (previous == null || partitions.compare(previous, row) != 0) {
        number = 0;
        rank = 0;
      }
      number++;
      if (number == 1 || ties == Ties.ROW_NUMBER || peers.compare(previous, row) != 0) {
        rank = ties == Ties.DENSE_RANK ? rank + 1 : number;
      }
      if (rank <= k) {
        best.put(row, rank);
      }
      previous = row;
    }
    return best;
  }
}
