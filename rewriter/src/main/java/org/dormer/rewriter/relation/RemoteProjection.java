package org.dormer.rewriter.relation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Names;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.dialect.TableWriter;
import org.dormer.rewriter.dialect.TableWriter.Table;
import org.dormer.rewriter.dialect.WindowRules;
import org.dormer.rewriter.expression.BackendCall;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Shortcut;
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

  /** The one term, for which only the rows that a shortcut declines are sent. */
  public Term behind(Shortcut shortcut) {
    int own = shortcut.operands().size();
    return LocalCall.inPlaceOf(
        terms.get(0),
        Stream.concat(shortcut.operands().stream(), inputs.stream()).toList(),
        (operands, backend) -> {
          List<Scalar> sent = operands.subList(own, operands.size());
          Scalar remote =
              rows -> {
                List<Vector> values = sent.stream().map(input -> input.evaluate(rows)).toList();
                return evaluate(new Batch(values, rows.size()), backend).get(0);
              };
          return shortcut.function().orElse(operands.subList(0, own), remote);
        });
  }

  /** The values of each term, for some values of the inputs. */
  public List<Vector> evaluate(Batch values, Backend backend) {
    int[] sentAs = new int[values.size()];
    Batch arguments = arguments(values, sentAs);
    Batch[] answers = new Batch[arguments.size()];
    int[] answerRows = new int[arguments.size()];
    for (int first = 0; first < arguments.size(); ) {
      Table table = query(arguments, first, backend);
      try (Rows rows = backend.read(table.sql(), types(), table.rows())) {
        for (Batch answer = rows.next(); answer != null; answer = rows.next()) {
          for (int row = 0; row < answer.size(); row++) {
            int sent = first + (int) answer.column(0).integer(row);
            answers[sent] = answer;
            answerRows[sent] = row;
          }
        }
      }
      first += table.rows();
    }
    List<Vector> columns = new ArrayList<>();
    for (int term = 1; term <= terms.size(); term++) {
      Vector results = new Vector(values.size());
      for (int sent : sentAs) {
        results.add(answers[sent].column(term), answerRows[sent]);
      }
      columns.add(results);
    }
    return columns;
  }

  /** The rows to send: each distinct one once, unless every row must be evaluated. */
  private Batch arguments(Batch values, int[] sentAs) {
    if (!terms.stream().allMatch(BackendCall::isRepeatable)) {
      Arrays.setAll(sentAs, row -> row);
      return values;
    }
    List<Vector> distinct =
        values.columns().stream().map(column -> new Vector(values.size())).toList();
    Map<List<Object>, Integer> seen = new HashMap<>();
    for (int row = 0; row < values.size(); row++) {
      int next = seen.size();
      sentAs[row] = seen.computeIfAbsent(values.identity(row), unseen -> next);
      if (sentAs[row] == next) {
        for (int i = 0; i < distinct.size(); i++) {
          distinct.get(i).add(values.column(i), row);
        }
      }
    }
    return new Batch(distinct, seen.size());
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
