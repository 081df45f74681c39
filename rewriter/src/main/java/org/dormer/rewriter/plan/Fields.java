package org.dormer.rewriter.plan;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rel.type.RelDataTypeFieldImpl;
import org.apache.calcite.rel.type.RelRecordType;
import org.apache.calcite.rex.RexNode;
import org.dormer.rewriter.expression.Term;

/** Row types. The name of a field is what EXPLAIN calls it, so two may have the same. */
public final class Fields {
  private Fields() {}

  static RelDataType of(List<? extends Term> terms) {
    return row(terms.stream().map(term -> field(term.toString(), new PlanType(term.type()))));
  }

  /** The fields of some inputs, and then one for each call. */
  static RelDataType extending(List<RelNode> inputs, List<? extends RexNode> calls) {
    return row(
        Stream.concat(
            inputs.stream().flatMap(input -> input.getRowType().getFieldList().stream()),
            calls.stream().map(call -> field(Rex.describe(call, inputs.get(0)), call.getType()))));
  }

  static RelDataType computed(RelNode input, List<? extends RexNode> expressions) {
    return row(
        expressions.stream().map(value -> field(Rex.describe(value, input), value.getType())));
  }

  private static RelDataTypeField field(String name, RelDataType type) {
    return new RelDataTypeFieldImpl(name, 0, type);
  }

  private static RelDataType row(Stream<RelDataTypeField> fields) {
    List<RelDataTypeField> numbered = new ArrayList<>();
    fields.forEach(
        field ->
            numbered.add(
                new RelDataTypeFieldImpl(field.getName(), numbered.size(), field.getType())));
    return new RelRecordType(numbered);
  }

  static String name(RelNode node, int field) {
    return node.getRowType().getFieldList().get(field).getName();
  }

  static String names(RelNode node, List<Integer> fields) {
    return list(fields.stream().map(field -> name(node, field)).toList());
  }

  static String list(List<?> items) {
    return items.stream().map(Object::toString).collect(joining(", "));
  }

  static List<Integer> remap(List<Integer> fields, IntUnaryOperator mapping) {
    return fields.stream().map(mapping::applyAsInt).toList();
  }

  public static <T> List<T> pick(List<T> all, Iterable<Integer> fields) {
    List<T> picked = new ArrayList<>();
    fields.forEach(field -> picked.add(all.get(field)));
    return picked;
  }
}
