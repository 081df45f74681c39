package org.dormer.evaluator.operator;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.dormer.evaluator.Domain;
import org.dormer.evaluator.Runs;
import org.dormer.evaluator.Table;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.spill.MemoryBudget;
import org.dormer.evaluator.spill.Workspace;
import org.junit.jupiter.api.Test;

class FilterAndConcatTest {
  @Property(tries = 60, seed = "23")
  void filterKeepsTheRowsThatAreNeitherZeroNorNull(@ForAll long seed) {
    Random random = new Random(seed);
    Supplier<Object> verdicts = Domain.NUMBERS.column(random);
    Table table = Table.of(random.nextInt(200), row -> new Object[] {"r" + row, verdicts.get()});
    Rows filter = new Filter(table.scan(Runs.anyBatchSize(random)), Scalar.column(1));
    assertThat(Table.read(filter).rows())
        .isEqualTo(
            table.rows().stream()
                .filter(row -> row.get(1) != null && Table.compare(row.get(1), 0L) != 0)
                .toList());
  }

  @Test
  void concatReadsItsInputsInTurnAndSkipsWhatIsEmpty() {
    Batch none = new Batch(List.of(Table.vector()), 0);
    Batch two = new Batch(List.of(Table.vector(1L, 2L)), 2);
    Rows all =
        new Concat(List.of(Rows.of(), Rows.of(none, two, none, two), Table.column("x").scan(1)));
    assertThat(Table.read(all)).isEqualTo(Table.column(1L, 2L, 1L, 2L, "x"));
  }

  @Test
  void concatClosesAnInputThatItHasNotFinished() {
    Table table = Table.of(5000, row -> new Object[] {(long) row});
    MemoryBudget budget = new MemoryBudget(512 << 10);
    try (Workspace workspace = Runs.workspace(budget)) {
      Rows all = new Concat(List.of(new Distinct(table.scan(3000), List.of(0), workspace)));
      all.next();
      assertThat(budget.reserved()).isPositive();
      all.close();
      assertThat(budget.reserved()).isZero();
    }
  }
}
