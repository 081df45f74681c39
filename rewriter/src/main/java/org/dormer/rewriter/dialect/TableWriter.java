package org.dormer.rewriter.dialect;

import static java.util.stream.Collectors.joining;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.Vector;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows of one shape as queries whose columns are {@code dormer_0}, a row's index among those
 * written, and then {@code dormer_1} and on.
 */
public interface TableWriter {
  /** Some rows as a query. */
  record Table(Sql sql, int rows) {}

  /**
   * The statements for a temporary table of this shape.
   *
   * @param table what FROM reads it by: its name, or a query in parentheses
   * @param drop null if the table ends with its transaction
   */
  record Temporary(Sql create, Sql table, @Nullable Sql drop) {}

  /** Runs the statements that fill a temporary table. */
  interface Loader {
    /** If the statement makes another table, {@code drop} removes that when the work is done. */
    void load(Sql statement, @Nullable Sql drop);
  }

  /** The share of a statement that is quickest to send, when rows may go in several. */
  double QUICK = 0;

  /**
   * As many rows from {@code first} on as fit: at least one, if there is one.
   *
   * @param share how much of the largest statement they may take, up to 1
   */
  Table write(Batch batch, int first, double share);

  /** Whether the backend reads so many rows much faster from a temporary table, though they fit. */
  default boolean prefersTemporary(long rows) {
    return false;
  }

  /** What the largest statement is, for messages. */
  String limit();

  /** Why a query that reads this table could tell it from the original; empty if it could not. */
  Optional<String> inexact();

  /** A query for written rows that is exact though they are {@link #inexact}, if there is one. */
  default Optional<Sql> restored(Sql rows) {
    return Optional.empty();
  }

  /** Whether an INSERT into columns of these types would store what the original would. */
  boolean storesExactly(List<DataType> targets);

  /** A query without rows from which CREATE TABLE takes the columns' own types. */
  Sql definition();

  /** One of the table's columns, for CREATE TABLE to declare as it would that of a prototype. */
  default Sql declaredAs(String column, Sql prototype) {
    return Sql.of(column);
  }

  Temporary temporary(String name);

  /** Fills the {@link #temporary} table of this name, and gives what FROM then reads it by. */
  default Sql fill(String name, Rows rows, Loader loader) {
    long sent = 0;
    for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
      for (int first = 0; first < batch.size(); ) {
        Table part = insert(name, batch, first, sent);
        loader.load(part.sql(), null);
        first += part.rows();
        sent += part.rows();
      }
    }
    return temporary(name).table();
  }

  /** A statement that adds rows from {@code first} on to a temporary table that holds so many. */
  default Table insert(String name, Batch batch, int first, long held) {
    Table part = write(batch, first, QUICK);
    String columns =
        IntStream.rangeClosed(1, batch.columns().size())
            .mapToObj(i -> ", " + Names.column(i))
            .collect(joining());
    String head = "INSERT INTO " + name + " SELECT " + Names.column(0) + " + " + held + columns;
    return new Table(Sql.concat(head, " FROM (", part.sql(), ") dormer"), part.rows());
  }

  /** The values of the first column as the list after IN. Empty if one cannot stand there. */
  Optional<Sql> list(Batch batch);

  /** A query of this shape without rows. */
  default Sql shape(int columns) {
    return write(new Batch(Collections.nCopies(columns, new Vector(0)), 0), 0, QUICK).sql();
  }
}
