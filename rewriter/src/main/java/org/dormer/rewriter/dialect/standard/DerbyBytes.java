package org.dormer.rewriter.dialect.standard;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HexFormat;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Problem;

/**
 * Refuses binary values that have no order on Derby. It compares them by their bytes, except that a
 * value equals itself with spaces appended. So {@code X'01' < X'0100' < X'0120' = X'01'}, and its
 * own sorts and groups then depend on the order of the rows.
 *
 * <p>The values must come in the order of their bytes. Those that are equal on Derby are then
 * neighbours, unless there is such a circle.
 */
final class DerbyBytes implements RowWise.Unary {
  private final Expr key;
  private byte[] previous = {};

  /** The lengths at which the previous value begins with one that has been seen. */
  private final BitSet prefixes = new BitSet();

  DerbyBytes(Expr key) {
    this.key = key;
  }

  @Override
  public void apply(Vector values, int row, Vector checked) {
    byte[] value = values.bytes(row);
    int common = Arrays.mismatch(previous, value);
    if (common >= 0) {
      prefixes.clear(common + 1, previous.length + 1);
    }
    int unpadded = unpadded(value);
    int equal = prefixes.nextSetBit(unpadded);
    if (equal >= 0 && unpadded(previous) != unpadded) {
      throw key.span()
          .error(
              Problem.UNSUPPORTED,
              "Derby has no order for the values of `%s`: %s equals %s, and yet %s lies between them"
                  .formatted(
                      key, shown(Arrays.copyOf(value, equal)), shown(value), shown(previous)),
              "CAST them to CHAR FOR BIT DATA, which has one length.");
    }
    prefixes.set(value.length);
    previous = value;
    checked.add(values, row);
  }

  private static int unpadded(byte[] value) {
    int length = value.length;
    while (length > 0 && value[length - 1] == ' ') {
      length--;
    }
    return length;
  }

  private static String shown(byte[] value) {
    return "X'" + HexFormat.of().formatHex(value) + "'";
  }
}
