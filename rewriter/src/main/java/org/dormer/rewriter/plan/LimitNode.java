package org.dormer.rewriter.plan;

import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.dormer.rewriter.backend.Sql;
import org.jspecify.annotations.Nullable;

/** Skips some rows, and gives at most so many of the rest. */
public final class LimitNode extends UnaryNode {
  /** Which rows count as found, for MySQL's FOUND_ROWS(). */
  public enum Counting {
    /** None: this is not the statement's result. */
    NONE,
    UP_TO_LIMIT,
    ALL
  }

  private final @Nullable RexNode offset;
  private final RexNode count;
  private final Counting counting;
  private final List<Sql> texts;

  public LimitNode(RelNode input, RexNode count) {
    this(input, null, count, Counting.NONE, List.of());
  }

  /** Takes the SQL from which the numbers are read, since that may hold subqueries. */
  LimitNode(
      RelNode input, @Nullable RexNode offset, RexNode count, Counting counting, List<Sql> texts) {
    super(input, List.of());
    this.offset = offset;
    this.count = count;
    this.counting = counting;
    this.texts = texts;
  }

  public @Nullable RexNode offset() {
    return offset;
  }

  public RexNode count() {
    return count;
  }

  /** The rows that are skipped or given. */
  public RexNode end() {
    return offset == null ? count : RowCounts.sum(offset, count);
  }

  public Counting counting() {
    return counting;
  }

  @Override
  public PlanNode remap(List<RelNode> inputs, IntUnaryOperator fields) {
    return new LimitNode(inputs.get(0), offset, count, counting, texts);
  }

  @Override
  public List<Sql> texts() {
    return texts;
  }

  @Override
  public String describe() {
    return "Limit rows: "
        + Rex.describe(count)
        + (offset == null ? "" : ", after " + Rex.describe(offset));
  }
}
