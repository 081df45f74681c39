package org.dormer.rewriter.relation;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.expression.Output;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.Span;
import org.jspecify.annotations.Nullable;

/** A query that Dormer computes: its rows, and the columns that others see. */
public final class Relation {
  private final RowSource rows;
  private final List<Column> columns;
  private final List<Output> outputs;

  /** Makes the {@link #outline} from the labels. */
  private final @Nullable Function<List<String>, Sql> outline;

  public Relation(RowSource rows, List<Column> columns, List<Output> outputs) {
    this(rows, columns, outputs, null);
  }

  private Relation(
      RowSource rows,
      List<Column> columns,
      List<Output> outputs,
      @Nullable Function<List<String>, Sql> outline) {
    this.rows = rows;
    this.columns = columns;
    this.outputs = outputs;

    this.outline = outline;
  }

  public RowSource rows() {
    return rows;
  }

  public List<Column> columns() {
    return columns;
  }

  public List<String> labels() {
    return columns.stream().map(Column::label).toList();
  }

  public List<Output> outputs() {
    return outputs;
  }

  public List<Term> terms() {
    return outputs.stream().map(Output::term).toList();
  }

  public Relation withRows(RowSource other) {
    return new Relation(other, columns, outputs, outline);
  }

  /** A query for the backend to describe, whose columns depend on each other as these do. */
  public Optional<Sql> outline() {
    return Optional.ofNullable(outline).map(query -> query.apply(labels()));
  }

  public Relation withOutline(Function<List<String>, Sql> query) {
    return new Relation(rows, columns, outputs, query);
  }

  /**
   * The same relation with a list of column names, as after a table's alias; none leaves it as it
   * is.
   */
  public Relation renamed(List<String> names, Span where) {
    if (names.isEmpty()) {
      return this;
    }
    checkNames(names, columns.size(), where);
    List<Column> named =
        IntStream.range(0, names.size())
            .mapToObj(i -> columns.get(i).withLabel(names.get(i)))
            .toList();
    return new Relation(rows, named, outputs, outline);
  }

  public static void checkNames(List<String> names, int columns, Span where) {
    if (names.size() != columns) {
      throw where.error(
          Problem.COLUMN_LIST,
          names.size() + " column names are given for a query with " + columns + " columns");
    }
  }
}
