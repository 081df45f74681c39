package org.dormer.rewriter.dialect.sqlite;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.SortingRules;
import org.jspecify.annotations.Nullable;

/**
 * SQLite's sort is stable, like the evaluator's. An index, though, gives ties in an order of its
 * own, and so it does for the windows of current SQLite.
 */
final class SqliteSorting implements SortingRules {
  /** A count that is computed has no say in the choice of an index. */
  private static final String LIMIT = "LIMIT 0 +";

  /** The steps of a sort, or of a view that is not merged, in any release. */
  private static final Pattern STORES_ROWS =
      Pattern.compile(
          "TEMP B-TREE|COMPOUND|MERGE|CO-ROUTINE|MATERIALIZE|SCAN SUBQUERY|VIRTUAL TABLE");

  private static final int PLAN_COLUMNS = 4;
  private static final int PROGRAM_COLUMNS = 8;

  private final Backend backend;

  SqliteSorting(Backend backend) {
    this.backend = backend;
  }

  /** A key that is a pulled column itself is compared by its bytes. */
  @Override
  public Optional<String> suffix(DataType type, @Nullable String collation) {
    return Optional.of(
        " COLLATE " + Objects.requireNonNullElse(collation, ColumnProperties.BINARY));
  }

  @Override
  public Optional<Sql> inIndexOrder(Sql query, String orderBy) {
    return Optional.of(Sql.words(query, orderBy)).filter(sorted -> !sortsRowsAsTheyCome(sorted));
  }

  /** A subquery with a LIMIT is not merged, so its rows are sorted as they come. */
  @Override
  public FirstRows firstRows(Sql query, String orderBy, String indexOrder) {
    Sql sorted = Sql.words(query, orderBy);
    return new FirstRows(
        Sql.words(sorted, LIMIT),
        orderBy.equals(indexOrder) || (indexOrder.isEmpty() && sortsRowsAsTheyCome(sorted)),
        Sql.words(
            "SELECT * FROM (", query, indexOrder, SqliteSemantics.NO_LIMIT, ")", orderBy, LIMIT));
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
        rows -> texts(rows, wanted));
  }

  private static List<String> texts(Rows rows, int column) {
    List<String> lines = new ArrayList<>();
    for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
      for (int row = 0; row < batch.size(); row++) {
        lines.add(batch.column(column).text(row));
      }
    }
    return lines;
  }

  @Override
  public List<String> explain(Sql query, Backend connection) {
    try (Rows rows =
        connection.probe(
            Sql.words("EXPLAIN QUERY PLAN", query),
            Collections.nCopies(PLAN_COLUMNS, DataType.DYNAMIC))) {
      return texts(rows, PLAN_COLUMNS - 1);
    }
  }

  @Override
  public IndexUse indexUse(Sql query, Backend connection) {
    List<String> steps = explain(query, connection);
    if (steps.stream().anyMatch(STORES_ROWS.asPredicate())) {
      return IndexUse.NONE;
    }
    return steps.stream().anyMatch(step -> step.contains("USING INDEX"))
        ? IndexUse.ORDER
        : IndexUse.COVERING;
  }

  @Override
  public boolean comparesAsItSorts(DataType type) {
    return true;
  }

  @Override
  public boolean scansLoosely() {
    return false;
  }

  @Override
  public String notDistinct() {
    return "IS";
  }

  @Override
  public String orderedJoin() {
    return "CROSS JOIN";
  }

  @Override
  public String limit() {
    return LIMIT;
  }
}
