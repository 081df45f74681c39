package org.dormer.evaluator.function;

import java.math.BigInteger;
import org.dormer.evaluator.aggregate.Accumulator;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.window.ColumnReader;
import org.dormer.evaluator.window.FrameAggregate;
import org.dormer.evaluator.window.WindowContext;
import org.dormer.evaluator.window.WindowFunction;

/**
 * BIT_AND, BIT_OR and BIT_XOR on the low 64 bits of INTEGER and WIDE values. An empty frame gives
 * the operation's identity.
 *
 * @param unsigned whether a result with its top bit set is a WIDE, and not a negative INTEGER
 */
public record Bitwise(Scalar value, Operation operation, boolean unsigned)
    implements WindowFunction {
  private static final BigInteger TOP_BIT = BigInteger.ONE.shiftLeft(Long.SIZE - 1);

  /** How bits are combined. */
  public enum Operation {
    AND,
    OR,
    XOR;

    long identity() {
      return this == AND ? -1 : 0;
    }

    long apply(long a, long b) {
      return switch (this) {
        case AND -> a & b;
        case OR -> a | b;
        case XOR -> a ^ b;
      };
    }
  }

  @Override
  public Evaluation start(WindowContext context) {
    FrameAggregate<Bits> aggregate =
        context.aggregate(value, values -> new Bits(values, operation));
    return results -> {
      long bits = aggregate.follow().bits;
      if (unsigned && bits < 0) {
        results.addWide(BigInteger.valueOf(bits & Long.MAX_VALUE).add(TOP_BIT));
      } else {
        results.addInteger(bits);
      }
    };
  }

  private static final class Bits implements Accumulator<Bits> {
    private final ColumnReader values;
    private final Operation operation;
    private long bits;

    Bits(ColumnReader values, Operation operation) {
      this.values = values;
      this.operation = operation;
      bits = operation.identity();
    }

    @Override
    public void clear() {
      bits = operation.identity();
    }

    @Override
    public void add(long from, long to) {
      for (long row = from; row < to; row++) {
        int index = values.seek(row);
        Vector vector = values.vector();
        if (vector.isInteger(index)) {
          bits = operation.apply(bits, vector.integer(index));
        } else if (!vector.isNull(index)) {
          bits = operation.apply(bits, vector.wide(index).longValue());
        }
      }
    }

    @Override
    public void combine(Bits earlier, Bits later) {
      bits = operation.apply(earlier.bits, later.bits);
    }
  }
}
