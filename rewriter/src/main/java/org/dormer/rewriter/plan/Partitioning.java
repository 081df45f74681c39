package org.dormer.rewriter.plan;

import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * How rows are divided into partitions, and sorted within each.
 *
 * @param constants the fields whose values are equal throughout a partition, as their type compares
 *     them
 */
public record Partitioning(
    List<Integer> keys, List<RelFieldCollation> order, ImmutableBitSet constants) {
  /** The order of all the rows. */
  public List<RelFieldCollation> sort() {
    return Stream.concat(keys.stream().map(Collations::ascending), order.stream()).toList();
  }

  /** The same with only the first so many keys of the order. */
  public Partitioning orderedBy(int length) {
    return new Partitioning(keys, order.subList(0, length), constants);
  }

  ImmutableBitSet fields() {
    return ImmutableBitSet.of(Collations.fields(sort()));
  }

  public Partitioning remap(IntUnaryOperator fields) {
    return new Partitioning(
        Fields.remap(keys, fields),
        Collations.remap(order, fields),
        ImmutableBitSet.of(
            Fields.remap(constants.asList(), fields).stream()
                .filter(field -> field >= 0)
                .toList()));
  }

  /** Each part ends with a semicolon. */
  String describe(RelNode input) {
    return (keys.isEmpty() ? "" : "partition: " + Fields.names(input, keys) + "; ")
        + (order.isEmpty() ? "" : "order: " + Collations.describe(input, order) + "; ");
  }
}
