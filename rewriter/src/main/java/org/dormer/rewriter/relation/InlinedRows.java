package org.dormer.rewriter.relation;

import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Vector;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.TableWriter;
import org.dormer.rewriter.expression.Term;

/**
 * A placeholder for rows that Dormer computes and the backend reads, as a {@link TableWriter}
 * writes them.
 */
public final class InlinedRows implements Sql.Placeholder, Stored {
  private final int number;
  private final Supplier<RowSource> source;
  private final List<Term> columns;
  private final TableWriter writer;

  /**
   * Takes rows that are bound only if a plan comes to need them. Most placeholders are merely
   * described.
   */
  public InlinedRows(
      int number, Supplier<RowSource> source, List<? extends Term> columns, TableWriter writer) {
    this.number = number;
    this.source = source;
    this.columns = List.copyOf(columns);
    this.writer = writer;
  }

  @Override
  public int number() {
    return number;
  }

  @Override
  public RowSource source() {
    return source.get();
  }

  public List<Term> columns() {
    return columns;
  }

  public TableWriter writer() {
    return writer;
  }

  /** {@code SELECT results FROM} these rows. */
  public Sql select(List<?> results) {
    Sql table = Sql.of("(" + this + ")", this);
    return Sql.concat("SELECT ", Sql.join(", ", results), " FROM ", table, " dormer");
  }

  /**
   * A query as what fills such a placeholder: a table, since Derby runs IN well only over a bare
   * name.
   */
  public static Sql asTable(Sql query) {
    return Sql.concat("(", query, ")");
  }

  @Override
  public Sql shape() {
    Batch none = new Batch(Collections.nCopies(columns.size(), new Vector(0)), 0);
    return asTable(
        writer.inexact().isPresent() ? writer.definition() : writer.write(none, 0, 1).sql());
  }

  @Override
  public String toString() {
    return "<rows " + number + ">";
  }
}
