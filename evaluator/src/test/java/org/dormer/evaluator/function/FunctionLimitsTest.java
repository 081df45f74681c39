package org.dormer.evaluator.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.dormer.evaluator.EvaluationException;
import org.dormer.evaluator.Table;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.window.Bound;
import org.dormer.evaluator.window.Frame;
import org.dormer.evaluator.window.OrderKey;
import org.dormer.evaluator.window.WindowFunction;
import org.junit.jupiter.api.Test;

/** Rounding, extreme values and errors, which the naive evaluator does not model. */
class FunctionLimitsTest {
  private static final Scalar X = Calls.VALUE;

  @Test
  void valuesThatHaveLeftTheFrameLeaveNoTrace() {
    Object[] values = new Object[300];
    Arrays.fill(values, 1.0);
    values[0] = 1e100;
    values[1] = 1e50;
    for (int width : new int[] {2, 100}) {
      Frame frame = Calls.rows(1 - width, 0);
      for (WindowFunction sum : List.of(new RealSum(X), new MixedSum(X))) {
        assertThat(Calls.over(sum, frame, values).subList(width + 1, 300))
            .containsOnly((double) width);
      }
    }
  }

  @Test
  void realSumAddsGrowingAndNarrowFramesFromLeftToRight() {
    Object[] values = new Random(1).doubles(5000).boxed().toArray();
    for (long preceding : new long[] {29, Long.MAX_VALUE}) {
      List<Object> sums = Calls.over(new RealSum(X), Calls.rows(-preceding, 0), values);
      for (int row = 0; row < values.length; row += 7) {
        double expected = 0;
        for (int other = (int) Math.max(0, row - preceding); other <= row; other++) {
          expected += (Double) values[other];
        }
        assertThat(sums.get(row)).isEqualTo(expected);
      }
    }
  }

  @Test
  void varianceOfEqualValuesIsZero() {
    Object[] values = Collections.nCopies(1000, 1e9 + 0.1).toArray();
    assertThat(Calls.over(new Variance(X, false, true), Calls.rows(-400, 3), values))
        .containsOnly(0.0);
  }

  @Test
  void exactAverageRoundsHalvesAwayFromZero() {
    assertThat(Calls.over(new ExactAverage(X, 0), Calls.rows(0, 1), 1L, 2L, -5L, null))
        .containsExactly(2L, -2L, -5L, null);
    assertThat(Calls.over(new ExactAverage(X, 30), Calls.GROWING, 0L, 2L))
        .containsExactly(0L, BigInteger.TEN.pow(30));
  }

  @Test
  void infiniteRealResultsAreOutOfRange() {
    for (WindowFunction function :
        List.of(new RealSum(X), new RealAverage(X), new Variance(X, false, false))) {
      assertFails(EvaluationException.Reason.OUT_OF_RANGE, function, 1e308, 1.7e308);
    }
  }

  @Test
  void countsMustBePositiveIntegers() {
    for (Object bad : new Object[] {0L, -1L, 1.0, "1", null}) {
      assertFails(EvaluationException.Reason.INVALID_ARGUMENT, new Ntile(X), bad, 1L);
      assertFails(
          EvaluationException.Reason.INVALID_ARGUMENT, new NthValue(X, X, false, false), 1L, bad);
    }
  }

  @Test
  void concatenationStopsPastItsLimit() {
    Concatenation function =
        new Concatenation(X, Table.constant(","), List.of(), Concatenation.Brackets.NONE, 5);
    assertThat(Calls.over(function, Calls.WHOLE, "ab", "cd")).containsOnly("ab,cd");
    assertFails(EvaluationException.Reason.LIMIT_EXCEEDED, function, "ab", "cde");
  }

  @Test
  void bracketsCountTowardTheLimit() {
    Concatenation.Brackets brackets = new Concatenation.Brackets("[", "]", "[]");
    for (List<OrderKey> order :
        List.of(List.<OrderKey>of(), List.of(new OrderKey(X, false, true)))) {
      Concatenation function = new Concatenation(X, Table.constant(","), order, brackets, 5);
      assertThat(Calls.over(function, Calls.GROWING, null, "a", "b"))
          .containsExactly("[]", "[a]", "[a,b]");
      assertFails(EvaluationException.Reason.LIMIT_EXCEEDED, function, "a", "bc");
    }
  }

  @Test
  void distinctValuesThatHaveLeftTheFrameLeaveNoTrace() {
    Object[] values =
        IntStream.range(0, 300).mapToObj(row -> row < 2 ? 1e100 / (row + 1) : row % 3).toArray();
    WindowFunction sum = new DistinctAggregate(new RealSum(X), List.of(X), false);
    assertThat(Calls.over(sum, Calls.rows(-99, 0), values).subList(101, 300)).containsOnly(3.0);
  }

  @Test
  void regressionKeepsItsDigitsFarFromZero() {
    Object[] values = IntStream.range(0, 1000).mapToObj(row -> 1e15 + row).toArray();
    WindowFunction variance = new Regression(X, X, Regression.Statistic.COVAR_POP);
    for (Object result : Calls.over(variance, Calls.rows(-99, 0), values).subList(99, 1000)) {
      assertThat((Double) result).isCloseTo((100 * 100 - 1) / 12.0, within(1e-10));
    }
  }

  @Test
  void equalValuesHaveNoSlope() {
    Object[] values = Collections.nCopies(1000, 1e9 + 0.1).toArray();
    WindowFunction slope = new Regression(X, X, Regression.Statistic.REGR_SLOPE);
    assertThat(Calls.over(slope, Calls.rows(-400, 3), values)).containsOnlyNulls();
  }

  @Test
  void percentilesReadTheirFractionAsADecimal() {
    Scalar fraction = Table.constant(0.07);
    Object[] hundred = LongStream.rangeClosed(1, 100).boxed().toArray();
    assertThat(Calls.over(new DiscretePercentile(X, X, fraction, false), Calls.WHOLE, hundred))
        .containsOnly(7L);
    Object[] fromZero = LongStream.rangeClosed(0, 100).boxed().toArray();
    assertThat(Calls.over(new ContinuousPercentile(X, fraction, false), Calls.WHOLE, fromZero))
        .containsOnly(7.0);
  }

  @Test
  void aMedianDoesNotOverflow() {
    WindowFunction median = new ContinuousPercentile(X, Table.constant(0.5), false);
    assertThat(Calls.over(median, Calls.rows(0, 1), -1.7e308, 1.7e308, 1.7e308))
        .containsExactly(0.0, 1.7e308, 1.7e308);
  }

  @Test
  void fractionsMustBeFromZeroToOne() {
    for (Object bad : new Object[] {-0.1, 1.1, 2L, "0.5", null}) {
      Scalar fraction = Table.constant(bad);
      assertFails(
          EvaluationException.Reason.INVALID_ARGUMENT,
          new ContinuousPercentile(X, fraction, false),
          1L);
      assertFails(
          EvaluationException.Reason.INVALID_ARGUMENT,
          new DiscretePercentile(X, X, fraction, false),
          1L);
    }
  }

  @Test
  void offsetsOfARowMustBeNonNegativeIntegers() {
    for (Frame.Unit unit : List.of(Frame.Unit.ROWS, Frame.Unit.GROUPS)) {
      Frame frame =
          new Frame(
              unit, new Bound.PerRow(X, true), new Bound.CurrentRow(), Frame.Exclusion.NO_OTHERS);
      for (Object bad : new Object[] {-1L, 1.5, "1", null}) {
        assertThatThrownBy(() -> Calls.over(new Count(X), frame, 0L, bad))
            .isInstanceOf(EvaluationException.class)
            .hasMessageContaining("non-negative integer");
      }
    }
  }

  private static void assertFails(
      EvaluationException.Reason reason, WindowFunction function, Object... values) {
    assertThatThrownBy(() -> Calls.over(function, Calls.WHOLE, values))
        .isInstanceOfSatisfying(
            EvaluationException.class, e -> assertThat(e.reason()).isEqualTo(reason));
  }
}
