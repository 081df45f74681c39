package org.dormer.rewriter.plan;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;

/** Sort keys that are fields. */
public final class Collations {
  private Collations() {}

  public static RelFieldCollation of(int field, boolean descending, boolean nullsFirst) {
    return new RelFieldCollation(
        field,
        descending ? RelFieldCollation.Direction.DESCENDING : RelFieldCollation.Direction.ASCENDING,
        nullsFirst ? RelFieldCollation.NullDirection.FIRST : RelFieldCollation.NullDirection.LAST);
  }

  public static RelFieldCollation ascending(int field) {
    return of(field, false, true);
  }

  public static boolean isDescending(RelFieldCollation key) {
    return key.getDirection().isDescending();
  }

  public static boolean hasNullsFirst(RelFieldCollation key) {
    return key.nullDirection == RelFieldCollation.NullDirection.FIRST;
  }

  /** Whether NULL sorts as the smallest value. */
  static boolean hasNullsLow(RelFieldCollation key) {
    return hasNullsFirst(key) != isDescending(key);
  }

  static List<Integer> fields(List<RelFieldCollation> keys) {
    return keys.stream().map(RelFieldCollation::getFieldIndex).toList();
  }

  static List<RelFieldCollation> remap(List<RelFieldCollation> keys, IntUnaryOperator fields) {
    return keys.stream()
        .map(key -> key.withFieldIndex(fields.applyAsInt(key.getFieldIndex())))
        .toList();
  }

  static String describe(RelNode input, List<RelFieldCollation> keys) {
    return keys.stream()
        .map(
            key ->
                Fields.name(input, key.getFieldIndex())
                    + (isDescending(key) ? " DESC" : "")
                    + (hasNullsLow(key) ? "" : hasNullsFirst(key) ? " NULLS FIRST" : " NULLS LAST"))
        .collect(joining(", "));
  }
}
