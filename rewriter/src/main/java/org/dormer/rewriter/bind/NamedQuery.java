package org.dormer.rewriter.bind;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.IntStream;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Names;
import org.dormer.rewriter.dialect.Semantics;

/**
 * A query as a derived table.
 *
 * @param names those by which its columns can be read
 */
record NamedQuery(Sql table, List<Column> columns, List<String> names) {
  /** In standard SQL, the label of a computed column is no name. */
  static NamedQuery of(Sql query, Context context) {
    Sql table = Sql.concat("(", query, ") dormer");
    if (!context.has(Semantics.Habit.STANDARD_STATEMENTS)) {
      List<Column> columns = context.describe(Sql.words("SELECT * FROM", table));
      return new NamedQuery(table, columns, columns.stream().map(Column::label).toList());
    }
    List<Column> columns = context.describe(query);
    List<String> names = IntStream.rangeClosed(1, columns.size()).mapToObj(Names::column).toList();
    return new NamedQuery(
        Sql.concat(table, names.stream().map(context::quote).collect(joining(", ", " (", ")"))),
        columns,
        names);
  }
}
