package org.dormer.rewriter.plan;

import java.util.List;
import java.util.OptionalInt;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.apache.calcite.util.ImmutableBitSet;
import org.dormer.rewriter.expression.Term;

/**
 * Makes and reads expressions. One is a field, or a call of a {@link TermOperator}. None is a
 * literal, so Calcite can fold nothing by Java's rules, and one plan serves all parameter values.
 */
public final class Rex {
  public static final RexBuilder BUILDER =
      new RexBuilder(new SqlTypeFactoryImpl(RelDataTypeSystem.DEFAULT));

  private Rex() {}

  public static RexNode field(RelNode input, int index) {
    return RexInputRef.of(index, input.getRowType());
  }

  public static RexCall call(Term term, List<RexNode> operands) {
    return (RexCall) BUILDER.makeCall(new PlanType(term.type()), new TermOperator(term), operands);
  }

  /** A term that reads no rows. */
  public static RexNode constant(Term term) {
    return call(term, term.inputs().stream().map(Rex::constant).toList());
  }

  static RexNode and(List<RexNode> conditions) {
    return switch (conditions.size()) {
      case 0 -> BUILDER.makeLiteral(true);
      case 1 -> conditions.get(0);
      default -> BUILDER.makeCall(PlanType.BOOLEAN, SqlStdOperatorTable.AND, conditions);
    };
  }

  public static Term term(RexCall call) {
    return ((TermOperator) call.getOperator()).term();
  }

  /** The field that an expression merely is, if it is one. */
  public static OptionalInt asField(RexNode expression) {
    return expression instanceof RexInputRef field
        ? OptionalInt.of(field.getIndex())
        : OptionalInt.empty();
  }

  public static ImmutableBitSet fields(List<? extends RexNode> expressions) {
    return RelOptUtil.InputFinder.bits(List.copyOf(expressions), null);
  }

  public static boolean isConstant(RexNode expression) {
    return fields(List.of(expression)).isEmpty();
  }

  /** The same expression over fields that have moved. */
  public static RexNode remap(RexNode expression, IntUnaryOperator fields) {
    return expression.accept(
        new RexShuttle() {
          @Override
          public RexNode visitInputRef(RexInputRef field) {
            int index = fields.applyAsInt(field.getIndex());
            return index == field.getIndex() ? field : new RexInputRef(index, field.getType());
          }
        });
  }

  static List<RexCall> remapCalls(List<RexCall> calls, IntUnaryOperator fields) {
    return calls.stream().map(call -> (RexCall) remap(call, fields)).toList();
  }

  static String describe(RexNode expression, RelNode input) {
    return expression instanceof RexInputRef field
        ? Fields.name(input, field.getIndex())
        : describe(expression);
  }

  /** What EXPLAIN shows for a call. */
  static String describe(RexNode call) {
    return ((RexCall) call).getOperator().getName();
  }
}
