package org.dormer.rewriter.execution;
import java.util.Optional;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.operator.Distinct;
import org.dormer.evaluator.operator.Project;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.store.RowStore;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Names;
import org.dormer.rewriter.dialect.SortingRules;
import org.dormer.rewriter.dialect.WindowRules;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.plan.BackendQueryNode;
import org.dormer.rewriter.plan.Selection;
import org.dormer.rewriter.relation.BackendQuery;

/** One reading of a query block: what all the ways to read it have in common. */
record Pull(BackendQueryNode node, Execution execution) {
  /**
   * For more rows than this, Dormer's sort is faster than a backend's, and a scan than an index.
   */
  static final long MAX_SELECTED_ROWS = 10_000;

  BackendQuery query() {
    return node.query();
  }

  SortingRules sorting() {
    return execution.semantics().sorting().orElseThrow();
  }

  /** The columns with which every query for the rows starts. */
  List<Term> selected() {
    return node.queries().selected();
  }

  /** A key of the selection as an expression over the tables. */
  Sql key(int index) {
    BackendQueryNode.Key key = node.keys().get(index);
    return Sql.concat(query().text(key.column()), key.suffix());
  }

  /** The first so many keys, under the names {@code dormer_1} and on. */
  Sql namedKeys(int count) {
    return Sql.join(
        ", ",
        IntStream.range(0, count)
            .mapToObj(i -> Sql.words(key(i), "AS", Names.column(i + 1)))
            .toList());
  }

  /** A query for some columns of the rows in the order of the first so many keys. */
  Sql inOrder(Sql columns, int keys, long limit) {
    List<Sql> order =
        IntStream.range(0, keys)
            .mapToObj(
                i ->
                    Sql.words(
                        key(i),
                        node.keys().get(i).descending()
                                && !(node.selection() instanceof Selection.Top)
                            ? "DESC"
                            : ""))
            .toList();
    return Sql.words(
        query().subquery(columns, List.of()),
        keys == 0 ? "" : "ORDER BY",
        Sql.join(", ", order),
        "LIMIT",
        limit);
  }

  /** How an index serves the order of the first so many keys. */
  SortingRules.IndexUse indexUse(int keys) {
    return sorting()
        .indexUse(
            execution.fill(inOrder(keys == 0 ? Sql.of("1") : namedKeys(keys), keys, 1)),
            execution.direct());
  }

  Rows read(Sql text, long likelyRows) {
    return read(text, 0, likelyRows);
  }

  /** Reads the selected columns, and so many counts after them. */
  Rows read(Sql text, int counts, long likelyRows) {
    Sql query = ProbedQuery.query(text, selected(), query(), likelyRows, execution);
    List<DataType> types =
        Stream.concat(
                selected().stream().map(Term::type),
                Collections.nCopies(counts, countType()).stream())
            .toList();
    return execution.backend().read(query, types, likelyRows);
  }

  RowStore store(Sql text, int counts, long likelyRows) {
    return RowStore.drain(read(text, counts, likelyRows), execution.workspace());
  }

  /** Reads a few values of Dormer's own choosing. */
  Batch ask(Sql question, List<DataType> types) {
    Rows rows = execution.backend().read(Sql.concat(query().hints().leading(), question), types, 1);
    return Batches.gather(rows, types.size(), Long.MAX_VALUE)
        .orElseGet(() -> new Batch(List.of(), 0));
  }

  DataType countType() {
    return execution.semantics().windows().type(WindowRules.Result.COUNT);
  }

  /** One of the counts after the selected columns, as the first row has it. */
  long count(RowStore rows, int index) {
    RowStore.Cursor first = rows.cursor();
    first.seek(0);
    return first.column(selected().size() + index).integer(first.index());
  }

  /** Dormer's own keys for the rows. */
  Rows keys(RowStore rows) {
    List<Scalar> keys = new ArrayList<>();
    for (BackendQueryNode.Key key : node.keys()) {
      Scalar field = Scalar.column(selected().indexOf(key.field()));
      LocalCall collationKey = key.collationKey();
      keys.add(
          collationKey == null
              ? field
              : collationKey.kernel().bind(List.of(field), execution.backend()));
    }
    return new Project(rows.scan(), keys);
  }

  /** An index may give ties in another order than a reading of all the rows. */
  Optional<Rows> unlessTied(RowStore rows, boolean orderOfTiesMatters) {
    if (orderOfTiesMatters && hasTies(rows)) {
      rows.close();
      return Optional.empty();
    }
    return Optional.of(scan(rows));
  }

  private boolean hasTies(RowStore rows) {
    List<Integer> all = IntStream.range(0, node.keys().size()).boxed().toList();
    try (RowStore distinct =
        RowStore.drain(
            new Distinct(keys(rows), all, execution.workspace()), execution.workspace())) {
      return distinct.size() < rows.size();
    }
  }

  static Rows scan(RowStore rows) {
    return Deferred.closing(rows.scan(), rows::close);
  }
}
