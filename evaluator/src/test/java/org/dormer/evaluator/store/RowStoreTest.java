package org.dormer.evaluator.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.dormer.evaluator.Domain;
import org.dormer.evaluator.Runs;
import org.dormer.evaluator.Table;
import org.dormer.evaluator.spill.MemoryBudget;
import org.dormer.evaluator.spill.Workspace;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RowStoreTest {
  @Property(tries = 60, seed = "11")
  void givesBackEveryRowInAnyOrder(@ForAll long seed) {
    Random random = new Random(seed);
    Supplier<Object> first = Domain.pick(random, Domain.values()).column(random);
    Supplier<Object> second = Domain.pick(random, Domain.values()).column(random);
    Table table =
        Table.of(random.nextInt(1, 6000), row -> new Object[] {first.get(), second.get()});
    MemoryBudget budget = new MemoryBudget(Runs.anyBudget(random));
    try (Workspace workspace = Runs.workspace(budget)) {
      RowStore store = RowStore.drain(table.scan(Runs.anyBatchSize(random)), workspace);
      assertThat(store.size()).isEqualTo(table.rows().size());
      assertThat(Table.read(store.scan())).isEqualTo(table);
      assertThat(Table.read(store.scan())).isEqualTo(table);
      RowStore.Cursor cursor = store.cursor();
      for (int row : random.ints(200, 0, table.rows().size()).toArray()) {
        cursor.seek(row);
        assertThat(Table.value(cursor.column(1), cursor.index()))
            .isEqualTo(table.rows().get(row).get(1));
      }
      store.close();
      assertThat(budget.reserved()).isZero();
    }
  }

  @Test
  void aFinishedQueryCanBeReadAfterItsTimeIsUp(@TempDir Path directory) {
    AtomicInteger checkpoints = new AtomicInteger();
    Table table = Table.of(1000, row -> new Object[] {(long) row});
    try (Workspace workspace =
        new Workspace(new MemoryBudget(0), directory, 1 << 20, checkpoints::incrementAndGet)) {
      RowStore store = RowStore.drain(table.scan(100), workspace);
      assertThat(checkpoints.getAndSet(0)).isGreaterThanOrEqualTo(10);
      store.cursor().seek(999);
      assertThat(Table.read(store.scan())).isEqualTo(table);
      assertThat(checkpoints).hasValue(0);
    }
  }
}
