package org.dormer.rewriter.bind;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Vector;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.HandBackRules;
import org.dormer.rewriter.dialect.HandBackRules.Table;
import org.dormer.rewriter.dialect.Names;
import org.dormer.rewriter.dialect.Scope;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.dialect.WindowRules;
import org.dormer.rewriter.term.Remote;
import org.dormer.rewriter.term.Term;

/** A query that has the backend compute some terms over rows that Dormer holds. */
public final class HandBackQuery {
  private final List<Remote> terms;
  private final List<Term> inputs;
  private final HandBackRules.TableWriter writer;
  private final Semantics semantics;
  private final Sql with;

  HandBackQuery(List<Remote> terms, Semantics semantics, Scope scope, Sql with) {
    this.terms = terms;
    this.inputs = terms.stream().flatMap(term -> term.inputs().stream()).distinct().toList();
    this.writer = semantics.handBack().writer(inputs, scope);
    this.semantics = semantics;
    this.with = with;
  }

  public List<Remote> terms() {
    return terms;
  }

  public List<Term> inputs() {
    return inputs;
  }

  /** The types of the result: a row's index among the rows sent, then each term. */
  public List<DataType> types() {
    DataType index = semantics.windows().type(WindowRules.Result.COUNT);
    return Stream.concat(Stream.of(index), terms.stream().map(Term::type)).toList();
  }

  /** The query for as many rows of the inputs, from {@code first} on, as fit one statement. */
  public Table query(Batch batch, int first) {
    Table table = writer.write(batch, first);
    List<Sql> columns = new ArrayList<>(List.of(Sql.of(Names.column(0))));
    terms.forEach(term -> columns.add(semantics.transport(expression(term), term.type())));
    return new Table(select(Sql.join(", ", columns), table, semantics.noLimit()), table.rows());
  }

  /** The text of a term over the columns that are sent. */
  public Sql expression(Remote term) {
    return term.sql(input -> Sql.of(Names.column(inputs.indexOf(input) + 1)));
  }

  /** See {@link Scope#prototype}. */
  Sql prototype() {
    Batch none = new Batch(Collections.nCopies(inputs.size(), new Vector(0)), 0);
    return select(
        Sql.concat(expression(terms.get(0)), " AS ", Names.column(1)),
        writer.write(none, 0),
        "LIMIT 0");
  }

  private Sql select(Sql columns, Table table, String limit) {
    return Sql.concat(with, " SELECT ", columns, " FROM (", table.sql(), ") dormer ", limit);
  }
}
