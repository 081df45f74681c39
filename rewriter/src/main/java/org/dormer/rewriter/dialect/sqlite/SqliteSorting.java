package org.dormer.rewriter.dialect.sqlite;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.SortedQuery;
import org.dormer.rewriter.term.Order;
import org.dormer.rewriter.term.Term;

/**
 * SQLite's sort is stable, like the evaluator's. An index, though, gives ties in an order of its
 * own, and so it does for the windows of current SQLite.
 */
final class SqliteSorting {
  /** A count that is computed has no say in the choice of an index. */
  private static final String LIMIT = "LIMIT 0 +";

  private static final int PLAN_COLUMNS = 4;

  private final Backend backend;

  SqliteSorting(Backend backend) {
    this.backend = backend;
  }

  /** A key that is a pulled column itself is compared by its bytes. */
  Optional<SortedQuery> of(Sql query, List<Term> columns, List<Order> order) {
    return SortedQuery.orderBy(columns, order, type -> Optional.of(" COLLATE BINARY"))
        .map(orderBy -> Sql.words(query, orderBy))
        .map(
            sorted ->
                new SortedQuery(
                    Sql.words(sorted, LIMIT),
                    null,
                    order.isEmpty() || sortsEveryKey(sorted) ? null : sorted));
  }

  private boolean sortsEveryKey(Sql query) {
    return backend.inspect(
        Sql.words("EXPLAIN QUERY PLAN", query),
        Collections.nCopies(PLAN_COLUMNS, DataType.DYNAMIC),
        plan -> lastStep(plan).equals("USE TEMP B-TREE FOR ORDER BY"));
  }

  private static String lastStep(Rows plan) {
    String step = "";
    for (Batch batch = plan.next(); batch != null; batch = plan.next()) {
      step = batch.column(PLAN_COLUMNS - 1).text(batch.size() - 1);
    }
    return step;
  }
}
