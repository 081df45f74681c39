package org.dormer.evaluator.function;

import java.util.Arrays;
import java.util.Objects;
import java.util.function.Supplier;
import org.dormer.evaluator.aggregate.Accumulator;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.window.ColumnReader;
import org.dormer.evaluator.window.FrameAggregate;
import org.dormer.evaluator.window.WindowContext;
import org.dormer.evaluator.window.WindowFunction;
import org.jspecify.annotations.Nullable;

/**
 * BIT_AND, BIT_OR and BIT_XOR on binary strings, byte by byte.
 *
 * @param emptyLength the length of the operation's identity, which an empty frame gives
 * @param mismatch the error for a frame whose strings differ in length
 */
public record BitwiseBytes(
    Scalar value, Bitwise.Operation operation, int emptyLength, Supplier<RuntimeException> mismatch)
    implements WindowFunction {

  @Override
  public Evaluation start(WindowContext context) {
    FrameAggregate<Bytes> aggregate =
        context.aggregate(value, values -> new Bytes(values, operation));
    byte[] identity = new byte[emptyLength];
    Arrays.fill(identity, (byte) operation.identity());
    return results -> {
      Bytes frame = aggregate.follow();
      if (frame.mismatched) {
        throw mismatch.get();
      }
      byte[] bytes = Objects.requireNonNullElse(frame.bytes, identity);
      results.addBlob(bytes, 0, bytes.length);
    };
  }

  /** Rows that share no frame are combined too, so a mismatch is no error yet. */
  private static final class Bytes implements Accumulator<Bytes> {
    private final ColumnReader values;
    private final Bitwise.Operation operation;

    /** Null for no rows. Accumulators share these arrays, so none is ever changed. */
    private byte @Nullable [] bytes;

    private boolean mismatched;

    Bytes(ColumnReader values, Bitwise.Operation operation) {
      this.values = values;
      this.operation = operation;
    }

    @Override
    public void clear() {
      bytes = null;
      mismatched = false;
    }

    @Override
    public void add(long from, long to) {
      for (long row = from; row < to; row++) {
        int index = values.seek(row);
        if (!values.vector().isNull(index)) {
          become(bytes, values.vector().bytes(index));
        }
      }
    }

    @Override
    public void combine(Bytes earlier, Bytes later) {
      mismatched = earlier.mismatched || later.mismatched;
      become(earlier.bytes, later.bytes);
    }

    private void become(byte @Nullable [] one, byte @Nullable [] other) {
      if (one == null || other == null) {
        bytes = one == null ? other : one;
      } else if (one.length != other.length) {
        mismatched = true;
      } else {
        byte[] combined = new byte[one.length];
        for (int i = 0; i < combined.length; i++) {
          combined[i] = (byte) operation.apply(one[i], other[i]);
        }
        bytes = combined;
      }
    }
  }
}
