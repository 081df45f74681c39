package org.dormer.evaluator.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.dormer.evaluator.Domain;
import org.junit.jupiter.api.Test;

class RangeAggregatorTest {
  private static final long ROWS = 200_000;

  private long steps;
  private long accumulators;

  @Test
  void slidingCostsTheSameWhateverTheWidth() {
    for (long width : new long[] {1, 7, 300, 100_000}) {
      steps = 0;
      accumulators = 0;
      RangeAggregator<Span> aggregator = new RangeAggregator<>(Span::new);
      for (long row = 0; row < ROWS; row++) {
        check(aggregator, Math.max(0, row - width), row + 1);
      }
      assertThat(steps).isLessThan(8 * ROWS);
      assertThat(accumulators).isLessThan(1000);
    }
  }

  @Test
  void rangesThatMoveBackCostALogarithm() {
    Random random = new Random(1);
    RangeAggregator<Span> aggregator = new RangeAggregator<>(Span::new);
    for (long row = 0; row < ROWS; row++) {
      check(
          aggregator, Math.max(0, row - 65_536 - random.nextInt(2000)), row + random.nextInt(2000));
    }
    assertThat(steps).isLessThan(50 * ROWS);
  }

  @Property(tries = 20, seed = "10")
  void anyRangeIsCoveredOnceAndInOrder(@ForAll long seed) {
    Random random = new Random(seed);
    RangeAggregator<Span> aggregator = new RangeAggregator<>(Span::new);
    for (int i = 0; i < 500; i++) {
      long start = random.nextLong(ROWS);
      check(aggregator, start, start + random.nextInt(Domain.pick(random, 50, 100_000)));
    }
  }

  private static void check(RangeAggregator<Span> aggregator, long start, long end) {
    Span span = aggregator.aggregate(start, end);
    assertThat(span.length == end - start && (span.length == 0 || span.start == start)).isTrue();
  }

  /** Knows which rows it has, and accepts only those that come next. */
  private final class Span implements Accumulator<Span> {
    long start;
    long length;

    Span() {
      accumulators++;
    }

    @Override
    public void clear() {
      length = 0;
    }

    @Override
    public void add(long from, long to) {
      steps += to - from;
      join(start, length, from, to - from);
    }

    @Override
    public void combine(Span earlier, Span later) {
      steps++;
      join(earlier.start, earlier.length, later.start, later.length);
    }

    private void join(long firstStart, long firstLength, long secondStart, long secondLength) {
      if (firstLength > 0 && secondLength > 0 && firstStart + firstLength != secondStart) {
        throw new AssertionError("Rows out of order at " + secondStart);
      }
      start = firstLength > 0 ? firstStart : secondStart;
      length = firstLength + secondLength;
    }
  }
}
