package org.dormer.evaluator.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.dormer.evaluator.Runs;
import org.dormer.evaluator.spill.MemoryBudget;
import org.dormer.evaluator.spill.Workspace;

class LongArrayTest {
  @Property(tries = 20, seed = "1")
  void holdsWhatAPlainArrayHolds(@ForAll long seed) {
    Random random = new Random(seed);
    MemoryBudget budget = new MemoryBudget(Runs.anyBudget(random));
    try (Workspace workspace = Runs.workspace(budget)) {
      LongArray array = new LongArray(workspace, workspace.reserve());
      for (int length : new int[] {random.nextInt(1, 200_000), random.nextInt(1, 2000), 50_000}) {
        long[] expected = new long[length];
        array.reset(length);
        for (int step = 0; step < 500; step++) {
          int index = random.nextInt(length);
          expected[index] = array.get(random.nextInt(length)) ^ random.nextLong();
          array.set(index, expected[index]);
        }
        assertThat(LongStream.range(0, length).map(array::get).toArray()).isEqualTo(expected);
      }
      array.reset(0);
      assertThat(budget.reserved()).isZero();
    }
  }
}
