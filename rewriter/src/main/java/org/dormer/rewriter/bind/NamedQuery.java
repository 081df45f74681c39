package org.dormer.rewriter.bind;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.IntStream;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Names;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.relation.Relation;
import org.dormer.rewriter.syntax.Span;

/**
 * A query as a derived table.
 *
 * @param names those by which its columns can be read
 */
record NamedQuery(Sql table, List<Column> columns, List<String> names) {
  /** In standard SQL, the label of a computed column is no name. */
  static NamedQuery of(Sql query, Context context) {
    Sql table = Sql.concat("(", query, ") dormer");
    if (!context.has(Semantics.DialectTrait.STANDARD_STATEMENTS)) {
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

  /** The columns have the labels of the query, even if some are alike. */
  static NamedQuery of(Span query, Heading heading, Context context) {
    try {
      return of(query.sql(), context);
    } catch (BackendException duplicateName) {
      // Any other cause shows again.
      return of(heading.withDistinctNames(query), context).labelled(heading.labels().get());
    }
  }

  /**
   * The text of a query under a list of column names, for a backend that has no such lists.
   *
   * @param where the list
   */
  static Sql renamed(Span query, Heading heading, List<String> list, Span where, Context context) {
    NamedQuery named = of(heading.withDistinctNames(query), context);
    Relation.checkNames(list, named.names.size(), where);
    return named.labelled(list).select(context);
  }

  NamedQuery labelled(List<String> labels) {
    return new NamedQuery(
        table,
        IntStream.range(0, columns.size())
            .mapToObj(i -> columns.get(i).withLabel(labels.get(i)))
            .toList(),
        names);
  }

  List<String> labels() {
    return columns.stream().map(Column::label).toList();
  }

  /** All columns under their names. */
  Sql selectAll() {
    return Sql.words("SELECT * FROM", table);
  }

  /** All columns under their labels. Right within EXISTS, MySQL takes {@code *} for one column. */
  Sql select(Context context) {
    String list =
        IntStream.range(0, names.size())
            .mapToObj(
                i -> context.quote(names.get(i)) + " AS " + context.quote(columns.get(i).label()))
            .collect(joining(", "));
    return Sql.words("SELECT", list, "FROM", table);
  }
}
