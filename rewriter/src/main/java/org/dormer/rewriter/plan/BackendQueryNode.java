package org.dormer.rewriter.plan;

import com.google.common.base.Suppliers;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.util.ImmutableBitSet;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.SortingRules;
import org.dormer.rewriter.dialect.TableWriter;
import org.dormer.rewriter.expression.BackendColumn;
import org.dormer.rewriter.expression.Condition;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.expression.ValueProbe;
import org.dormer.rewriter.relation.BackendQuery;
import org.dormer.rewriter.syntax.Expr;
import org.jspecify.annotations.Nullable;

/** Pulls the rows of a query block from the backend. */
public final class BackendQueryNode extends LeafNode {
  /**
   * The SQL of the node.
   *
   * @param selected the node's columns, and then any that are only sorted by
   * @param all reads every row
   * @param unlimited the same, so that a LIMIT can follow
   * @param first null unless the first rows are selected
   */
  public record Queries(
      List<Term> selected, Sql all, Sql unlimited, SortingRules.@Nullable FirstRows first) {}

  /**
   * A key of a sort, as the backend knows it.
   *
   * @param suffix what makes it compare the column as Dormer does
   * @param field Dormer's key is computed from this by {@code collationKey}, if that is not null
   */
  public record Key(
      Term column,
      String suffix,
      boolean descending,
      Term field,
      @Nullable LocalCall collationKey) {}

  private final BackendQuery query;

  private final List<Key> indexOrder;
  private final @Nullable Selection selection;
  private final List<Key> keys;
  private final Supplier<Queries> queries = Suppliers.memoize(this::write);
  private final PullHints hints = new PullHints();

  BackendQueryNode(RelOptCluster cluster, BackendQuery query, List<Term> columns) {
    this(cluster, query, columns, List.of(), null, List.of());
  }

  private BackendQueryNode(
      RelOptCluster cluster,
      BackendQuery query,
      List<Term> columns,
      List<Key> indexOrder,
      @Nullable Selection selection,
      List<Key> keys) {
    super(cluster, columns);
    this.query = query;

    this.indexOrder = indexOrder;
    this.selection = selection;
    this.keys = keys;
  }

  public BackendQuery query() {
    return query;
  }

  public @Nullable Selection selection() {
    return selection;
  }

  /** Those of the selection. Its own fields are those that the node had before it was pruned. */
  public List<Key> keys() {
    return keys;
  }

  public Queries queries() {
    return queries.get();
  }

  public PullHints hints() {
    return hints;
  }

  /** The node for only those rows whose fields pass a test, if the backend can tell them. */
  public Optional<PlanNode> where(List<Integer> fields, Condition.BackendTest test) {
    return tested(fields, test)
        .flatMap(columns -> query.where(columns, test))
        .map(fewer -> new BackendQueryNode(getCluster(), fewer, columns(), indexOrder, null, keys));
  }

  /** A test of some fields as a condition on the tables, if it can be one. */
  public Optional<Sql> condition(List<Integer> fields, Condition.BackendTest test) {
    return tested(fields, test).flatMap(columns -> query.rowCondition(columns, test));
  }

  private Optional<List<BackendColumn>> tested(List<Integer> fields, Condition.BackendTest test) {
    List<BackendColumn> tested =
        Fields.pick(columns(), fields).stream()
            .filter(BackendColumn.class::isInstance)
            .map(BackendColumn.class::cast)
            .toList();
    return tested.size() == fields.size()
            && selection == null
            && test.respectsEquality().getAsBoolean()
        ? Optional.of(tested)
        : Optional.empty();
  }

  /** The node for at least the rows of a selection, if the backend can pick them. */
  public Optional<PlanNode> selecting(Selection wanted) {
    boolean onlySorts = wanted instanceof Selection.First first && first.omission() == null;
    return keys(wanted.order())
        .filter(found -> selection == null && (onlySorts || canSeek(found)))
        .map(
            found ->
                new BackendQueryNode(getCluster(), query, columns(), indexOrder, wanted, found));
  }

  /** Writes the values of a key, if the backend can look rows up by them. */
  public Optional<TableWriter> writer(RowDemand.Key key) {
    return keys(List.of(key))
        .filter(found -> selection == null && canSeek(found))
        .map(
            found ->
                query
                    .semantics()
                    .uploads()
                    .writer(List.of(found.get(0).column()), PlanContext.of(this).scope()));
  }

  private boolean canSeek(List<Key> found) {
    return query.canBeRepeated()
        && found.stream()
            .allMatch(
                key ->
                    key.column() instanceof BackendColumn column
                        && column.expr().form() == Expr.Form.NAME
                        && sorting().comparesAsItSorts(column.type()));
  }

  /**
   * Gives ties the order that the modern engine has when it sorts this very block by these keys.
   */
  PlanNode sortedBy(List<RowDemand.Key> order) {
    return keys(order)
        .map(found -> new BackendQueryNode(getCluster(), query, columns(), found, selection, keys))
        .orElse(this);
  }

  /** Empty unless the backend can sort in this order. */
  private Optional<List<Key>> keys(List<RowDemand.Key> order) {
    if (query.semantics().sorting().isEmpty() || !query.canBeSorted()) {
      return Optional.empty();
    }
    List<Key> found =
        order.stream()
            .filter(key -> Collations.hasNullsLow(key.field()))
            .flatMap(key -> key(key).stream())
            .toList();
    return found.size() == order.size() ? Optional.of(found) : Optional.empty();
  }

  /** The backend sorts text by the text itself, and not by its weights. */
  private Optional<Key> key(RowDemand.Key key) {
    Term field = columns().get(key.index());
    LocalCall collationKey = key.collationKey();
    Optional<? extends Term> sorted =
        collationKey == null
            ? Optional.of(field)
            : collationKey.collationKey().orElseThrow().text().tableColumn();
    return sorted.flatMap(
        column ->
            sorting()
                .suffix(column.type(), key.collation())
                .map(
                    suffix ->
                        new Key(
                            column,
                            suffix,
                            Collations.isDescending(key.field()),
                            field,
                            collationKey)));
  }

  private SortingRules sorting() {
    return query.semantics().sorting().orElseThrow();
  }

  private Queries write() {
    List<Term> selected =
        Stream.concat(
                columns().stream(),
                keys.stream()
                    .flatMap(key -> Stream.of(key.field(), key.column()))
                    .distinct()
                    .filter(term -> !columns().contains(term)))
            .toList();
    // Only a backend that sorts by pulled columns has an order of its indexes.
    String index =
        indexOrder.stream().allMatch(key -> selected.contains(key.column()))
            ? orderBy(indexOrder, selected)
            : "";
    Sql unsorted = query.unlimited(selected);
    Optional<Sql> inIndexOrder =
        index.isEmpty() ? Optional.empty() : sorting().inIndexOrder(unsorted, index);
    SortingRules.FirstRows first = null;
    if (selection instanceof Selection.First wanted) {
      Sql rows =
          wanted.omission() == null
              ? unsorted
              : query.unlimited(selected, List.of(query.count(List.of())));
      first =
          sorting().firstRows(rows, orderBy(keys, selected), inIndexOrder.isPresent() ? index : "");
    }
    return new Queries(
        selected,
        inIndexOrder.orElseGet(() -> Sql.words(unsorted, query.semantics().allRows())),
        inIndexOrder.orElse(unsorted),
        first);
  }

  /** The clause for a select list that starts with these terms; nothing if there are no keys. */
  public static String orderBy(List<Key> order, List<Term> selected) {
    StringJoiner clause = new StringJoiner(", ", "ORDER BY ", "").setEmptyValue("");
    order.forEach(
        key ->
            clause.add(
                selected.indexOf(key.column())
                    + 1
                    + key.suffix()
                    + (key.descending() ? " DESC" : "")));
    return clause.toString();
  }

  @Override
  public PlanNode only(ImmutableBitSet fields) {
    ImmutableBitSet kept =
        fields.union(
            ImmutableBitSet.of(
                indexOrder.stream().map(key -> columns().indexOf(key.field())).toList()));
    return ProjectNode.picking(
        new BackendQueryNode(
            getCluster(), query, Fields.pick(columns(), kept), indexOrder, selection, keys),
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
    return "Pull sql: "
        + (first == null ? queries().all() : first.fast() + " <rows wanted>")
        + (selection == null ? "" : "; needed: " + selection.describe());
  }
}
