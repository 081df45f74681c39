package org.dormer.evaluator;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Random;
import java.util.function.Function;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.sort.SortKey;
import org.dormer.evaluator.spill.MemoryBudget;
import org.dormer.evaluator.spill.Workspace;

/** Runs operators in a workspace of their own. */
public final class Runs {
  private static final Path SPILL_DIR = Path.of(System.getProperty("java.io.tmpdir"));

  private Runs() {}

  public static Workspace workspace(MemoryBudget budget) {
    return new Workspace(budget, SPILL_DIR, Long.MAX_VALUE, () -> {});
  }

  /** Also checks that closing the operator is enough to give back its memory. */
  public static Table run(long budgetBytes, Function<Workspace, Rows> operator) {
    MemoryBudget budget = new MemoryBudget(budgetBytes);
    try (Workspace workspace = workspace(budget)) {
      Table result = Table.read(operator.apply(workspace));
      assertThat(budget.reserved()).isZero();
      return result;
    }
  }

  public static long anyBudget(Random random) {
    return Domain.pick(random, 0L, 4L << 10, 64L << 10, 1L << 20, Long.MAX_VALUE);
  }

  public static int anyBatchSize(Random random) {
    return Domain.pick(random, 1, 3, 50, 700, 4096, 10_000);
  }

  public static SortKey anyKey(int column, Random random) {
    return new SortKey(column, random.nextBoolean(), random.nextBoolean());
  }
}
