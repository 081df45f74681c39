package org.dormer.rewriter.plan;

import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.dormer.rewriter.expression.LocalCall;
import org.jspecify.annotations.Nullable;

/**
 * Says that only the first rows are needed, as a stable sort would put them.
 *
 * @param order empty for the order in which the rows come
 * @param peerKeys rows that equal the last one in so many leading keys are needed too, unless it is
 *     zero
 */
public record RowDemand(List<Key> order, RexNode count, int peerKeys) {
  /**
   * One key of the order.
   *
   * @param collationKey makes the key from the field; null if the field is the key
   */
  public record Key(RelFieldCollation field, @Nullable LocalCall collationKey) {
    public static List<Key> of(List<RelFieldCollation> fields) {
      return fields.stream().map(field -> new Key(field, null)).toList();
    }

    /** For keys that have no direction, such as those of a grouping. */
    public static List<Key> ascending(List<Integer> fields) {
      return of(fields.stream().map(Collations::ascending).toList());
    }

    public int index() {
      return field.getFieldIndex();
    }

    private Key remap(IntUnaryOperator fields) {
      return new Key(field.withFieldIndex(fields.applyAsInt(index())), collationKey);
    }

    /** The same key over the input of a projection, if it can be told there. */
    public Optional<Key> below(ProjectNode project) {
      RexNode value = project.getProjects().get(index());
      if (value instanceof RexInputRef source) {
        return Optional.of(remap(index -> source.getIndex()));
      }
      RexCall call = (RexCall) value;
      return collationKey == null
              && Rex.term(call) instanceof LocalCall key
              && key.collationKey().isPresent()
              && call.getOperands().get(0) instanceof RexInputRef source
          ? Optional.of(new Key(field.withFieldIndex(source.getIndex()), key))
          : Optional.empty();
    }

    /** Null if the field is the key. */
    public @Nullable String collation() {
      return collationKey == null ? null : collationKey.collationKey().orElseThrow().collation();
    }

    /** The same for several keys. */
    public static Optional<List<Key>> below(List<Key> keys, ProjectNode project) {
      List<Key> found = keys.stream().flatMap(key -> key.below(project).stream()).toList();
      return found.size() == keys.size() ? Optional.of(found) : Optional.empty();
    }
  }

  public static RowDemand first(RexNode count) {
    return new RowDemand(List.of(), count, 0);
  }

  public RowDemand withOrder(List<Key> keys) {
    return new RowDemand(keys, count, peerKeys);
  }

  /** The same demand, with the peers in so many keys too. */
  public RowDemand withPeers(int keys) {
    return new RowDemand(order, count, peerKeys == 0 ? keys : Math.min(peerKeys, keys));
  }

  /** Whether the order rests on the first so many fields alone. */
  public boolean isWithin(int width) {
    return order.stream().allMatch(key -> key.index() < width);
  }
}
