package org.dormer.evaluator.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.dormer.evaluator.Domain;
import org.dormer.evaluator.Runs;
import org.dormer.evaluator.Table;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.function.DistinctAggregate;
import org.dormer.evaluator.function.MixedSum;
import org.dormer.evaluator.sort.SortKey;

/** Every function, under random frames, budgets and batch sizes, against {@link NaiveWindow}. */
class WindowOracleTest {
  private static final int PARTITION = 4;
  private static final int ORDER = 5;
  private static final int SECOND_ORDER = 6;
  private static final int ID = 7;
  private static final List<Subject> SUBJECTS = Subject.all();

  @Property(tries = 70, seed = "6")
  void everyFunctionOnSmallTables(@ForAll long seed) {
    Random random = new Random(seed);
    for (Subject subject : SUBJECTS) {
      check(subject, random.nextInt(Domain.pick(random, 5, 30, 100)), random);
    }
  }

  /** These frames span several blocks of suffixes and several levels of a segment tree. */
  @Property(tries = 1, seed = "7")
  void everyFunctionOnLongPartitions(@ForAll long seed) {
    Random random = new Random(seed);
    for (Subject subject : SUBJECTS) {
      check(subject, 800, random);
    }
  }

  /** What EXCLUDE does to DISTINCT depends on where the duplicates lie, so it needs more tries. */
  @Property(tries = 1500, seed = "8")
  void distinctSums(@ForAll long seed) {
    Random random = new Random(seed);
    List<Subject> sums = SUBJECTS.stream().filter(WindowOracleTest::isDistinctSum).toList();
    check(
        sums.get(random.nextInt(sums.size())),
        random.nextInt(Domain.pick(random, 20, 60, 200)),
        random);
  }

  private static boolean isDistinctSum(Subject subject) {
    return subject.function() instanceof DistinctAggregate distinct
        && distinct.aggregate() instanceof MixedSum;
  }

  private static void check(Subject subject, int size, Random random) {
    Table table = anyTable(subject.domain(), size, random);
    List<Integer> partitionBy = random.nextBoolean() ? List.of() : List.of(PARTITION);
    List<SortKey> orderBy =
        List.of(Runs.anyKey(ORDER, random), Runs.anyKey(SECOND_ORDER, random))
            .subList(0, Domain.pick(random, 0, 1, 1, 2, 2, 2));
    List<WindowCall> calls =
        Stream.generate(() -> anyCall(subject, orderBy, size, random)).limit(2).toList();
    Rows input = table.scan(Runs.anyBatchSize(random));
    Table result =
        Runs.run(
            Runs.anyBudget(random),
            workspace -> new Window(input, partitionBy, orderBy, calls, List.of(ID), workspace));

    List<SortKey> partitionKeys = partitionBy.stream().map(SortKey::ascending).toList();
    Table sorted = table.sorted(orderBy).sorted(partitionKeys);
    assertThat(result.values(0)).isEqualTo(sorted.values(ID));
    for (int index = 0; index < calls.size(); index++) {
      WindowCall call = calls.get(index);
      List<SortKey> peerKeys = orderBy.subList(0, call.peerKeys());
      Iterator<Object> actual = result.values(index + 1).iterator();
      for (NaiveWindow.Row row : NaiveWindow.rows(sorted, partitionKeys, peerKeys, call.frame())) {
        Object expected = subject.definition().apply(row);
        if (expected instanceof Subject.Approximately near) {
          assertThat((Double) actual.next()).as("%s", call).isCloseTo(near.value(), within(1e-9));
        } else {
          assertThat(actual.next()).as("%s", call).isEqualTo(expected);
        }
      }
    }
  }

  private static Table anyTable(Domain domain, int size, Random random) {
    Supplier<Object> value = domain.column(random);
    Supplier<Object> word = Domain.WORDS.column(random);
    Supplier<Object> small = Domain.FEW_INTEGERS.column(random);
    Supplier<Object> partition =
        Domain.pick(random, Domain.FEW_INTEGERS, Domain.WORDS, Domain.AMOUNTS).column(random);
    Supplier<Object> order =
        Domain.pick(random, Domain.FEW_INTEGERS, Domain.INTEGERS, Domain.AMOUNTS).column(random);
    Supplier<Object> second = Domain.pick(random, Domain.QUARTERS, Domain.FEW_REALS).column(random);
    double textKeys = Domain.pick(random, 0.0, 0.2);
    return Table.of(
        size,
        row ->
            new Object[] {
              value.get(),
              word.get(),
              random.nextInt(9) == 0
                  ? Domain.<Object>pick(random, Long.MIN_VALUE, Long.MAX_VALUE, 1.0, "1")
                  : small.get(),
              random.nextInt(9) == 0 ? Long.MAX_VALUE : random.nextLong(1, 8),
              partition.get(),
              random.nextDouble() < textKeys ? word.get() : order.get(),
              word.get(),
              (long) row,
              second.get(),
              random.nextInt(21) / 20.0
            });
  }

  private static WindowCall anyCall(
      Subject subject, List<SortKey> orderBy, int size, Random random) {
    int peerKeys = Math.min(orderBy.size(), Domain.pick(random, 0, 1, 1, 1, 2));
    Frame.Unit unit = Domain.pick(random, Frame.Unit.values());
    SortKey key = peerKeys == 1 ? orderBy.get(0) : null;
    Frame frame =
        new Frame(
            unit,
            anyBound(unit, key, -1, size, random),
            anyBound(unit, key, 1, size, random),
            random.nextBoolean()
                ? Frame.Exclusion.NO_OTHERS
                : Domain.pick(random, Frame.Exclusion.values()));
    return new WindowCall(subject.function(), peerKeys, frame);
  }

  private static Bound anyBound(Frame.Unit unit, SortKey key, int side, int size, Random random) {
    int choice = random.nextInt(6);
    if (choice < 2 || (unit == Frame.Unit.RANGE && key == null)) {
      return choice % 2 == 0 ? new Bound.Unbounded() : new Bound.CurrentRow();
    }
    long sign = random.nextInt(4) == 0 ? -side : side;
    long distance = sign * random.nextInt(Domain.pick(random, 3, 10, size / 2 + 1));
    if (unit != Frame.Unit.RANGE && random.nextInt(4) == 0) {
      return new Bound.PerRow(batch -> offsets(batch, Math.abs(distance)), sign < 0);
    }
    if (unit != Frame.Unit.RANGE) {
      return new Bound.Offset(random.nextInt(12) == 0 ? sign * Long.MAX_VALUE : distance);
    }
    boolean monotonic = random.nextBoolean();
    long step = key.descending() ? -distance : distance;
    return new Bound.Value(batch -> targets(batch, step, monotonic ? 1 : 40), monotonic);
  }

  /** Up to twice the mean, and now and then the largest there is. */
  private static Vector offsets(Batch batch, long mean) {
    long[] offsets = new long[batch.size()];
    for (int row = 0; row < offsets.length; row++) {
      long id = batch.column(ID).integer(row);
      offsets[row] = id % 41 == 40 ? Long.MAX_VALUE : id * 7919 % (2 * mean + 1);
    }
    return Vector.ofIntegers(offsets);
  }

  /** The key plus a step, plus a jitter that differs from row to row. */
  private static Vector targets(Batch batch, long step, int jitter) {
    Object[] targets = new Object[batch.size()];
    for (int row = 0; row < targets.length; row++) {
      targets[row] = Table.value(batch.column(ORDER), row);
      if (targets[row] instanceof Number key) {
        targets[row] = key.doubleValue() + step + batch.column(ID).integer(row) * 7 % jitter;
      }
    }
    return Table.vector(targets);
  }
}
