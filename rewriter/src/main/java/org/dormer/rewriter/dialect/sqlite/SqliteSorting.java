package org.dormer.rewriter.dialect.sqlite;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.dormer.evaluator.column.Batch;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.SortedQuery;
import org.dormer.rewriter.expression.Order;
import org.dormer.rewriter.expression.Term;

/**
 * SQLite's sort is stable, like the evaluator's. An index, though, gives ties in an order of its
 * own, and so it does for the windows of current SQLite.
 */
final class SqliteSorting {
  /** A count that is computed has no say in the choice of an index. */
  private static final String LIMIT = "LIMIT 0 +";

  private static final int PLAN_COLUMNS = 4;
  private static final int PROGRAM_COLUMNS = 8;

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
                    true,
                    null,
                    order.isEmpty() || sortsRowsAsTheyCome(sorted) ? null : sorted));
  }

  /** Before such a sort, SQLite may still read an index backward, for each value after IN, say. */
  private boolean sortsRowsAsTheyCome(Sql query) {
    List<String> steps = explain("EXPLAIN QUERY PLAN", query, PLAN_COLUMNS, PLAN_COLUMNS - 1);
    return !steps.isEmpty()
        && steps.get(steps.size() - 1).equals("USE TEMP B-TREE FOR ORDER BY")
        && (steps.stream().noneMatch(step -> step.contains("USING"))
            || !explain("EXPLAIN", query, PROGRAM_COLUMNS, 1).contains("Prev"));
  }

  private List<String> explain(String command, Sql query, int columns, int wanted) {
    return backend.inspect(
        Sql.words(command, query),
        Collections.nCopies(columns, DataType.DYNAMIC),
        rows -> {
          List<String> lines = new ArrayList<>();
          for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
            for (int row = 0; row < batch.size(); row++) {
              lines.add(batch.column(wanted).text(row));
            }
          }
          return lines;
        });
  }
}
