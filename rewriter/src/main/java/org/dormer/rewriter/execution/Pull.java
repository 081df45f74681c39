package org.dormer.rewriter.execution;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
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
import org.dormer.rewriter.dialect.SortingRules;
import org.dormer.rewriter.dialect.WindowRules;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.plan.BackendQueryNode;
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

  SeekKeys keys() {
    return new SeekKeys(node);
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
  Rows keysOf(RowStore rows) {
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
            new Distinct(keysOf(rows), all, execution.workspace()), execution.workspace())) {
      return distinct.size() < rows.size();
    }
  }

  static Rows scan(RowStore rows) {
    return Deferred.closing(rows.scan(), rows::close);
  }
}
