package org.dormer.rewriter.execution;

import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.store.RowStore;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.plan.Selection;
import org.dormer.rewriter.relation.BackendQuery;

/**
 * Rows that hold every row which meets a condition, as the statement that read them has shown.
 *
 * @param first the place of the first such row, as {@code last} is that of the last
 */
record MatchingRows(RowStore rows, long matches, long first, long last) {
  /** The counts after the selected columns that are taken already. */
  static final int COUNTS = 2;

  /**
   * Empty if there are too many rows, or if they lack a match since the data has changed.
   *
   * @param part the conditions on the rows
   * @param counts further columns
   */
  static Optional<MatchingRows> read(
      Pull pull, Sql condition, List<Sql> part, List<Sql> counts, String orderBy) {
    BackendQuery query = pull.query();
    List<Sql> further =
        new ArrayList<>(
            List.of(
                Sql.words("CASE WHEN", condition, "THEN 1 ELSE 0 END"),
                query.count(List.of(condition))));
    further.addAll(counts);
    for (Sql each : part) {
      query = query.where(each);
    }
    Sql text =
        Sql.words(
            query.unlimited(pull.selected(), further),
            orderBy,
            pull.sorting().limit(),
            Pull.MAX_SELECTED_ROWS + 1);
    RowStore rows = pull.store(text, further.size(), 1);
    RowStore.Cursor cursor = rows.cursor();
    LongSummaryStatistics places = new LongSummaryStatistics();
    for (long row = 0; row < rows.size(); row++) {
      cursor.seek(row);
      if (cursor.column(pull.selected().size()).integer(cursor.index()) == 1) {
        places.accept(row);
      }
    }
    pull.node().hints().seeks = rows.size() <= Pull.MAX_SELECTED_ROWS;
    if (rows.size() > Pull.MAX_SELECTED_ROWS
        || places.getCount() == 0
        || places.getCount() != pull.count(rows, 1)) {
      rows.close();
      return Optional.empty();
    }
    return Optional.of(new MatchingRows(rows, places.getCount(), places.getMin(), places.getMax()));
  }

  /**
   * A table of the first key of the matches, as {@code dormer_1}. It stops past the most that are
   * read.
   */
  static Sql keysOf(Pull pull, Sql condition) {
    return Sql.concat(
        "(",
        Sql.words(
            pull.query().subquery(pull.keys().named(1), List.of(condition)),
            "LIMIT",
            Pull.MAX_SELECTED_ROWS + 1),
        ") dormer");
  }

  /** A value of the first key as SQL. Empty if it is NULL, or cannot be written. */
  static Optional<Sql> literal(Selection.Matches matches, Vector values, int row) {
    Vector one = new Vector(1);
    one.add(values, row);
    return one.isNull(0) ? Optional.empty() : matches.writer().list(new Batch(List.of(one), 1));
  }
}
