package org.dormer.rewriter.syntax;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A window, as written after OVER or in a WINDOW clause.
 *
 * @param base the name of the window that this one refers to or extends
 */
public record WindowSpec(
    Span span,
    @Nullable Span base,
    List<Expr> partitionBy,
    List<Ordering> orderBy,
    @Nullable FrameSpec frame) {

  /** Whether this is {@code OVER name}, which takes the named window whole. */
  public boolean isReference() {
    return span.equals(base);
  }

  /** The expressions that the window reads of each row: its keys, and the offsets that vary. */
  public List<Expr> inputs() {
    return Stream.of(
            partitionBy.stream(),
            orderBy.stream().map(Ordering::expr),
            Stream.ofNullable(frame).flatMap(bounds -> bounds.varyingAmounts().stream()))
        .flatMap(expressions -> expressions)
        .toList();
  }

  /** Whether nothing is written here but, at most, a PARTITION BY. */
  public boolean onlyPartitions() {
    return base == null && orderBy.isEmpty() && frame == null;
  }
}
