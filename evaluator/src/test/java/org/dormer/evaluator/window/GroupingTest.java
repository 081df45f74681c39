package org.dormer.evaluator.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.dormer.evaluator.Domain;
import org.dormer.evaluator.Runs;
import org.dormer.evaluator.Table;
import org.dormer.evaluator.function.Count;
import org.dormer.evaluator.function.ExactSum;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.sort.SortKey;

class GroupingTest {
  private static final Frame WHOLE =
      new Frame(
          Frame.Unit.ROWS, new Bound.Unbounded(), new Bound.Unbounded(), Frame.Exclusion.NO_OTHERS);

  @Property(tries = 100, seed = "1")
  void bothAggregatesGiveTheFirstRowAndTheTotalsOfEachGroup(@ForAll long seed) {
    Random random = new Random(seed);
    int keys = Domain.pick(random, 1, 7, 300, 20_000);
    Table table =
        Table.of(
            Domain.pick(random, 0, 1, 200, 12_000),
            row ->
                new Object[] {
                  random.nextInt(20) == 0 ? null : "key " + random.nextInt(keys), (long) row
                });
    Map<Object, List<Object>> expected = new TreeMap<>(Table::compare);
    for (List<Object> row : table.rows()) {
      List<Object> group =
          expected.computeIfAbsent(row.get(0), key -> Arrays.asList(key, row.get(1), 0L, 0L));
      group.set(2, (long) group.get(2) + 1);
      group.set(3, (long) group.get(3) + (long) row.get(1));
    }
    List<WindowCall> calls =
        List.of(
            new WindowCall(new Count(Scalar.column(1)), 0, WHOLE),
            new WindowCall(new ExactSum(Scalar.column(1)), 0, WHOLE));
    int batch = Runs.anyBatchSize(random);
    long budget = Runs.anyBudget(random);
    List<Integer> key = List.of(0);
    List<Integer> keep = List.of(0, 1);

    Table sorted =
        Runs.run(
            budget,
            workspace ->
                new SortAggregate(table.scan(batch), key, List.of(), calls, keep, workspace));
    Table hashed =
        Runs.run(
            budget, workspace -> new HashAggregate(table.scan(batch), key, calls, keep, workspace));

    assertThat(sorted.rows()).isEqualTo(List.copyOf(expected.values()));
    assertThat(hashed.sorted(List.of(SortKey.ascending(0)))).isEqualTo(sorted);
  }
}
