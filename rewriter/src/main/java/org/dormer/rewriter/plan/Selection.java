package org.dormer.rewriter.plan;

import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexNode;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.TableWriter;
import org.jspecify.annotations.Nullable;

/**
 * Says that only some rows of a pull are needed. The executor may still read all, as it does where
 * no index helps.
 */
public sealed interface Selection {
  /** The keys by which the backend finds the rows. */
  List<RowDemand.Key> order();

  /** For EXPLAIN. */
  String describe();

  /**
   * The first rows in an order.
   *
   * @param omission null unless the others must be counted
   */
  record First(RowDemand demand, @Nullable Omission omission) implements Selection {
    @Override
    public List<RowDemand.Key> order() {
      return demand.order();
    }

    @Override
    public String describe() {
      return "the first "
          + Rex.describe(demand.count())
          + (demand.peerKeys() > 0 ? " with ties" : "")
          + (omission == null ? "" : ", and a count");
    }
  }

  /**
   * The rows from the first to the last that meet a condition, with their peers and some neighbors.
   *
   * @param before how many neighbors; null for all, as is {@code after}
   * @param counts what the window must know of the other rows
   * @param seesTies whether the order of peers matters even to a single row
   */
  record Range(
      Matches matches,
      List<RowDemand.Key> order,
      @Nullable RexNode before,
      @Nullable RexNode after,
      Set<Count> counts,
      boolean seesTies,
      Omission omission)
      implements Selection {
    /** What can be counted. */
    public enum Count {
      ROWS_BEFORE,
      GROUPS_BEFORE,
      ALL_ROWS
    }

    @Override
    public String describe() {
      return "the rows around " + matches.condition() + (counts.isEmpty() ? "" : ", and a count");
    }
  }

  /**
   * The rows whose first key is that of a row which meets a condition.
   *
   * @param seesTies whether the order of rows that are equal in all the keys matters
   */
  record Partitions(Matches matches, List<RowDemand.Key> order, boolean seesTies)
      implements Selection {
    @Override
    public String describe() {
      return "the partitions with " + matches.condition();
    }
  }

  /**
   * At least the first rows of each partition.
   *
   * @param order the keys of the partitions, and then those within them
   * @param distinct whether peers count as one row
   * @param seesTies whether the order of peers matters
   */
  record Top(
      List<RowDemand.Key> order,
      int partitionKeys,
      RexNode count,
      boolean distinct,
      boolean seesTies)
      implements Selection {
    @Override
    public String describe() {
      return "the first " + Rex.describe(count) + " of each partition";
    }
  }

  /**
   * The rows that a filter above a window keeps.
   *
   * @param condition over the tables of the pull
   * @param writer writes values of the first key
   */
  record Matches(Sql condition, TableWriter writer) {}
}
