package org.dormer.evaluator.column;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.dormer.evaluator.Domain;
import org.dormer.evaluator.Table;
import org.junit.jupiter.api.Test;

class ValueOrderTest {
  @Property(tries = 100, seed = "1")
  void agreesWithExactArithmeticAndWithItsHash(@ForAll long seed) {
    Random random = new Random(seed);
    Domain domain = Domain.pick(random, Domain.NUMBERS, Domain.ANYTHING, Domain.TEXTS);
    Object[] values = Stream.generate(domain.column(random)).limit(60).toArray();
    Vector vector = Table.vector(values);
    for (int a = 0; a < values.length; a++) {
      for (int b = 0; b < values.length; b++) {
        int expected = Integer.signum(Table.compare(values[a], values[b]));
        assertThat(Integer.signum(ValueOrder.compare(vector, a, vector, b)))
            .as("%s and %s", values[a], values[b])
            .isEqualTo(expected);
        if (expected == 0) {
          assertThat(ValueOrder.hash(7, vector, a)).isEqualTo(ValueOrder.hash(7, vector, b));
        }
      }
    }
  }

  @Test
  void tellsApartNumbersThatRoundToOneDouble() {
    Vector ascending =
        Table.vector(
            null,
            Double.NEGATIVE_INFINITY,
            BigInteger.TEN.pow(400).negate(),
            9007199254740992.0,
            9007199254740993L,
            Long.MAX_VALUE,
            0x1p63,
            BigInteger.TEN.pow(400),
            Double.POSITIVE_INFINITY,
            "",
            new Table.Blob(""));
    for (int row = 1; row < ascending.size(); row++) {
      assertThat(ValueOrder.compare(ascending, row - 1, ascending, row)).isNegative();
      assertThat(ValueOrder.compare(ascending, row, ascending, row - 1)).isPositive();
    }
  }
}
