package org.dormer.rewriter.relation;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.dormer.evaluator.column.Batch;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Names;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.dialect.TableWriter;
import org.dormer.rewriter.dialect.TableWriter.Table;
import org.dormer.rewriter.dialect.WindowRules;
import org.dormer.rewriter.expression.BackendCall;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Term;

/** A query that has the backend compute some terms over rows that Dormer holds. */
public final class RemoteProjection {
  private final List<BackendCall> terms;
  private final List<Term> inputs;
  private final TableWriter writer;
  private final Semantics semantics;

  public RemoteProjection(List<BackendCall> terms, Semantics semantics, Scope scope) {
    this.terms = terms;
    this.inputs = terms.stream().flatMap(term -> term.inputs().stream()).distinct().toList();
    this.writer = semantics.uploads().writer(inputs, scope);
    this.semantics = semantics;
  }

  public List<BackendCall> terms() {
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
  public Table query(Batch batch, int first, Backend backend) {
    Table table = writer.write(batch, first, TableWriter.QUICK);
    List<Sql> columns = new ArrayList<>(List.of(Sql.of(Names.column(0))));
    terms.forEach(term -> columns.add(semantics.transport(expression(term), term.type())));
    Sql results = Sql.join(", ", columns);
    Sql sent = named(table.sql());
    String all = semantics.noLimit();
    ProbeResults questions =
        new ProbeResults(
            results,
            subject ->
                backend.read(
                    select(expression((BackendCall) subject), sent, all),
                    List.of(subject.type()),
                    table.rows()));
    return new Table(questions.fill(from -> select(results, from, all), sent, all), table.rows());
  }

  /** The text of a term over the columns that are sent. */
  public Sql expression(BackendCall term) {
    return term.sql(input -> Sql.of(Names.column(inputs.indexOf(input) + 1)));
  }

  /**
   * See {@link Scope#prototype}. It fails if a function that Dormer does not know is an aggregate.
   */
  public Sql prototype() {
    BackendCall term = terms.get(0);
    Sql rowWise =
        term.isRepeatable() ? Sql.of("") : Sql.concat("WHERE (", expression(term), ") IS NULL");
    return select(
            Sql.words(expression(term), "AS", Names.column(1)),
            named(writer.shape(inputs.size())),
            Sql.words(rowWise, semantics.noRows()))
        .fill(Sql.Placeholder::shape);
  }

  private static Sql select(Sql columns, Sql table, Object rest) {
    return Sql.concat("SELECT ", columns, " FROM ", table, " ", rest);
  }

  private static Sql named(Sql query) {
    return Sql.concat("(", query, ") dormer");
  }
}
