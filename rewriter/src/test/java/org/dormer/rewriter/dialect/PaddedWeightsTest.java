package org.dormer.rewriter.dialect;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.ValueOrder;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.scalar.Scalar;

class PaddedWeightsTest {
  @Property(seed = "1", tries = 2000)
  void keysCompareAsPaddedText(
      @ForAll @StringLength(max = 5) @Chars({'\t', ' ', 'a', '\u2000'}) String left,
      @ForAll @StringLength(max = 5) @Chars({'\t', ' ', 'a', '\u2000'}) String right) {
    Vector weights = new Vector(2);
    for (String text : List.of(left, right)) {
      weights.addBlob(text.getBytes(StandardCharsets.UTF_16BE), 0, 2 * text.length());
    }
    Vector keys =
        new PaddedWeights(new byte[] {0, ' '})
            .of(Scalar.column(0))
            .evaluate(new Batch(List.of(weights), 2));

    assertThat(Integer.signum(ValueOrder.compare(keys, 0, keys, 1)))
        .isEqualTo(
            Integer.signum(String.format("%-6s", left).compareTo(String.format("%-6s", right))));
  }
}
