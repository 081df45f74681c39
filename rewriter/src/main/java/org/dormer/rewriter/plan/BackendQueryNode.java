package org.dormer.rewriter.plan;

import com.google.common.base.Suppliers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.util.ImmutableBitSet;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.SortingRules;
import org.dormer.rewriter.expression.BackendColumn;
import org.dormer.rewriter.expression.Condition;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.expression.ValueProbe;
import org.dormer.rewriter.relation.BackendQuery;
import org.jspecify.annotations.Nullable;

/** Pulls the rows of a query block from the backend. */
public final class BackendQueryNode extends LeafNode {
  /**
   * The SQL of the node.
   *
   * @param selected the node's columns, and then any that are only sorted by
   * @param first null unless there is a demand
   */
  public record Queries(List<Term> selected, Sql all, SortingRules.@Nullable FirstRows first) {}

  /** What earlier executions have met. It decides the speed of the next one, and no answer. */
  public static final class Hints {
    public volatile long rows = Long.MAX_VALUE;
    public volatile boolean ties;
  }

  private final BackendQuery query;
  private final boolean narrowed;
  private final List<RowDemand.Key> indexOrder;
  private final @Nullable RowDemand demand;
  private final Supplier<Queries> queries = Suppliers.memoize(this::write);
  private final Hints hints = new Hints();

  BackendQueryNode(RelOptCluster cluster, BackendQuery query, List<Term> columns) {
    this(cluster, query, columns, !query.rowConditions().isEmpty(), List.of(), null);
  }

  private BackendQueryNode(
      RelOptCluster cluster,
      BackendQuery query,
      List<Term> columns,
      boolean narrowed,
      List<RowDemand.Key> indexOrder,
      @Nullable RowDemand demand) {
    super(cluster, columns);
    this.query = query;
    this.narrowed = narrowed;
    this.indexOrder = indexOrder;
    this.demand = demand;
  }

  public BackendQuery query() {
    return query;
  }

  /** Whether a condition from outside the block has been added to it. */
  public boolean isNarrowed() {
    return narrowed;
  }

  public @Nullable RowDemand demand() {
    return demand;
  }

  public Queries queries() {
    return queries.get();
  }

  public Hints hints() {
    return hints;
  }

  /** The node for only those rows whose fields pass a test, if the backend can tell them. */
  public Optional<PlanNode> where(
      List<Integer> fields, Condition.BackendTest test, boolean narrows) {
    List<BackendColumn> tested =
        Fields.pick(columns(), fields).stream()
            .filter(BackendColumn.class::isInstance)
            .map(BackendColumn.class::cast)
            .toList();
    return tested.size() < fields.size()
            || demand != null
            || !test.respectsEquality().getAsBoolean()
        ? Optional.empty()
        : query
            .where(tested, test)
            .map(
                fewer ->
                    new BackendQueryNode(
                        getCluster(), fewer, columns(), narrowed || narrows, indexOrder, null));
  }

  /** The node for at least the rows of a demand, if the backend can pick them. */
  public Optional<PlanNode> first(RowDemand wanted) {
    return demand == null && canSortBy(wanted.order())
        ? Optional.of(
            new BackendQueryNode(getCluster(), query, columns(), narrowed, indexOrder, wanted))
        : Optional.empty();
  }

  /**
   * Gives ties the order that the modern engine has when it sorts this very block by these keys.
   */
  PlanNode sortedBy(List<RowDemand.Key> keys) {
    return canSortBy(keys)
        ? new BackendQueryNode(getCluster(), query, columns(), narrowed, keys, demand)
        : this;
  }

  private boolean canSortBy(List<RowDemand.Key> keys) {
    return query.semantics().sorting().isPresent()
        && query.canBeSorted()
        && keys.stream()
            .allMatch(key -> Collations.hasNullsLow(key.field()) && suffix(key).isPresent());
  }

  private Optional<String> suffix(RowDemand.Key key) {
    return sortedColumn(key).flatMap(column -> sorting().suffix(column.type(), key.collation()));
  }

  /** The backend sorts text by the text itself, and not by its weights. */
  private Optional<? extends Term> sortedColumn(RowDemand.Key key) {
    LocalCall collationKey = key.collationKey();
    return collationKey == null
        ? Optional.of(columns().get(key.index()))
        : collationKey.collationKey().orElseThrow().text().tableColumn();
  }

  private SortingRules sorting() {
    return query.semantics().sorting().orElseThrow();
  }

  private Queries write() {
    List<Term> selected = new ArrayList<>(columns());
    String first = demand == null ? "" : orderBy(demand.order(), selected);
    List<Term> further = new ArrayList<>(selected);
    String index = orderBy(indexOrder, further);
    // Only a backend that sorts by pulled columns has an order of its indexes.
    boolean indexed = !index.isEmpty() && further.equals(selected);
    Optional<Sql> inIndexOrder =
        indexed ? sorting().inIndexOrder(query.unlimited(selected), index) : Optional.empty();
    return new Queries(
        selected,
        inIndexOrder.orElseGet(() -> query.pull(selected)),
        demand == null
            ? null
            : sorting()
                .firstRows(
                    query.unlimited(selected), first, inIndexOrder.isPresent() ? index : ""));
  }

  /** Adds to the select list what it lacks for the clause. */
  private String orderBy(List<RowDemand.Key> keys, List<Term> selected) {
    StringJoiner clause = new StringJoiner(", ", "ORDER BY ", "").setEmptyValue("");
    for (RowDemand.Key key : keys) {
      Term column = sortedColumn(key).orElseThrow();
      if (!selected.contains(column)) {
        selected.add(column);
      }
      String direction = Collations.isDescending(key.field()) ? " DESC" : "";
      clause.add(selected.indexOf(column) + 1 + suffix(key).orElseThrow() + direction);
    }
    return clause.toString();
  }

  @Override
  public PlanNode only(ImmutableBitSet fields) {
    List<RowDemand.Key> demanded = demand == null ? List.of() : demand.order();
    ImmutableBitSet kept =
        fields.union(
            ImmutableBitSet.of(
                Stream.concat(indexOrder.stream(), demanded.stream())
                    .map(RowDemand.Key::index)
                    .toList()));
    UnaryOperator<List<RowDemand.Key>> moved =
        keys -> keys.stream().map(key -> key.remap(kept::indexOf)).toList();
    return ProjectNode.picking(
        new BackendQueryNode(
            getCluster(),
            query,
            Fields.pick(columns(), kept),
            narrowed,
            moved.apply(indexOrder),
            demand == null ? null : demand.withOrder(moved.apply(demanded))),
        Fields.remap(fields.asList(), kept::indexOf));
  }

  /** To learn the values of a probe, all the items of the block may be read. */
  @Override
  public List<Sql> texts() {
    Sql all = queries().all();
    return ValueProbe.within(all).isEmpty() ? List.of(all) : List.of(all, query.allItems());
  }

  @Override
  public String describe() {
    SortingRules.FirstRows first = queries().first();
    return "Pull sql: " + (first == null ? queries().all() : first.fast() + " <rows wanted>");
  }
}
