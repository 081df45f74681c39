package org.dormer.rewriter.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.ImmutableBitSet;
import org.dormer.rewriter.relation.CorrelatedRows;
import org.dormer.rewriter.relation.RowSource;
import org.jspecify.annotations.Nullable;

/** An inner or left hash join. */
public final class JoinNode extends org.apache.calcite.rel.core.Join implements PlanNode {
  /**
   * What the rows must have in common.
   *
   * @param leftKeys fields of the joined row, as are the right ones
   */
  public record On(List<Integer> leftKeys, List<Integer> rightKeys, @Nullable RexNode residual) {
    private On remap(IntUnaryOperator fields) {
      return new On(
          Fields.remap(leftKeys, fields),
          Fields.remap(rightKeys, fields),
          residual == null ? null : Rex.remap(residual, fields));
    }

    private RexNode toRex(RelNode left, RelNode right) {
      List<RexNode> conditions = new ArrayList<>();
      int width = left.getRowType().getFieldCount();
      for (int i = 0; i < leftKeys.size(); i++) {
        RexNode rightKey =
            Rex.remap(Rex.field(right, rightKeys.get(i) - width), field -> field + width);
        conditions.add(
            Rex.BUILDER.makeCall(
                PlanType.BOOLEAN,
                SqlStdOperatorTable.EQUALS,
                List.of(Rex.field(left, leftKeys.get(i)), rightKey)));
      }
      if (residual != null) {
        conditions.add(
            Rex.BUILDER.makeCall(PlanType.BOOLEAN, SqlStdOperatorTable.IS_TRUE, List.of(residual)));
      }
      return Rex.and(conditions);
    }
  }

  /** A {@link RowSource.Match} with the fields of the joined row that hold its terms, or -1. */
  public record Match(RowSource.Match terms, int column, int values, int partner) {}

  /** The side that has this field is read first, and its values are provided to the other. */
  public record Lookup(int values, CorrelatedRows provided) {}

  private final On on;
  private final List<Match> matches;
  private final List<Lookup> lookups;

  JoinNode(
      RelNode left,
      RelNode right,
      JoinRelType type,
      On on,
      List<Match> matches,
      List<Lookup> lookups) {
    super(
        left.getCluster(),
        left.getTraitSet(),
        List.of(),
        left,
        right,
        on.toRex(left, right),
        Set.of(),
        type);
    this.on = on;
    this.matches = matches;
    this.lookups = lookups;
  }

  public On on() {
    return on;
  }

  public boolean isOuter() {
    return joinType == JoinRelType.LEFT;
  }

  /** Those by which a side may be narrowed. An outer join keeps every left row. */
  public List<Match> matches() {
    return matches.stream().filter(match -> !isOuter() || sideOf(match.column()) == 1).toList();
  }

  /** They all take their values from one side. */
  public List<Lookup> lookups() {
    return lookups;
  }

  /** The input that a field comes from: 0 or 1. */
  public int sideOf(int field) {
    return field < input(0).width() ? 0 : 1;
  }

  /** The place of a field within its input. */
  public int inSide(int field) {
    return sideOf(field) == 0 ? field : field - input(0).width();
  }

  public JoinNode with(Lookup chosen) {
    return new JoinNode(
        left,
        right,
        joinType,
        on,
        matches,
        Stream.concat(lookups.stream(), Stream.of(chosen)).toList());
  }

  @Override
  public ImmutableBitSet reads() {
    return Rex.fields(List.of(condition))
        .union(ImmutableBitSet.of(lookups.stream().map(Lookup::values).toList()));
  }

  @Override
  public PlanNode remap(List<RelNode> inputs, IntUnaryOperator fields) {
    List<Match> kept =
        matches.stream()
            .map(
                match ->
                    new Match(
                        match.terms(),
                        fields.applyAsInt(match.column()),
                        fields.applyAsInt(match.values()),
                        match.partner() < 0 ? -1 : fields.applyAsInt(match.partner())))
            .filter(match -> match.column() >= 0 && match.values() >= 0)
            .toList();
    return new JoinNode(
        inputs.get(0),
        inputs.get(1),
        joinType,
        on.remap(fields),
        kept,
        lookups.stream()
            .map(lookup -> new Lookup(fields.applyAsInt(lookup.values()), lookup.provided()))
            .toList());
  }

  @Override
  public JoinNode copy(
      RelTraitSet traits,
      RexNode sameCondition,
      RelNode otherLeft,
      RelNode otherRight,
      JoinRelType type,
      boolean semiJoinDone) {
    return new JoinNode(otherLeft, otherRight, type, on, matches, lookups);
  }

  @Override
  protected RelDataType deriveRowType() {
    return Fields.extending(List.of(left, right), List.of());
  }

  @Override
  public String describe() {
    Stream<String> keys =
        IntStream.range(0, on.leftKeys().size())
            .mapToObj(
                i ->
                    Fields.name(this, on.leftKeys().get(i))
                        + " = "
                        + Fields.name(this, on.rightKeys().get(i)));
    Stream<String> residual =
        Stream.ofNullable(on.residual()).map(test -> Rex.describe(test, this));
    return "Join "
        + (isOuter() ? "left" : "inner")
        + "; on: "
        + Fields.list(Stream.concat(keys, residual).toList());
  }
}
