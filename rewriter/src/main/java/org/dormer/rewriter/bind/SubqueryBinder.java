package org.dormer.rewriter.bind;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.bind.OuterReferences.Reference;
import org.dormer.rewriter.dialect.HandBackRules;
import org.dormer.rewriter.dialect.Names;
import org.dormer.rewriter.relation.Boundary;
import org.dormer.rewriter.relation.Rel;
import org.dormer.rewriter.relation.Relation;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.Query;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.Token;
import org.dormer.rewriter.syntax.WindowSites;
import org.dormer.rewriter.term.NotLocal;
import org.dormer.rewriter.term.Output;
import org.dormer.rewriter.term.Passed;

/**
 * Prepares a subquery within an expression. If its windows read the row around it, it is run once
 * for each distinct outer value, and the backend looks its rows up by that value.
 */
final class SubqueryBinder {
  private static final Set<String> BEFORE_SET = Grammar.words("IN ANY SOME ALL");

  private final Span span;
  private final Environment environment;
  private final QueryBinder binder;
  private final Context context;

  SubqueryBinder(Span span, Environment environment, QueryBinder binder, Context context) {
    this.span = span;
    this.environment = environment;
    this.binder = binder;
    this.context = context;
  }

  void bind() {
    Environment.Frame frame = environment.around();
    if (frame != null && mayHideReferences()) {
      List<Reference> references = references(frame);
      if (references.stream().anyMatch(this::isHidden)) {
        correlate(references, frame);
        return;
      }
    }
    Runnable undo = span.tokens().substitutions().savepoint(span);
    try {
      Query query = Query.parse(span);
      Prepared prepared = binder.query(query, environment);
      if (prepared.relation().isPresent()) {
        leaveHole(prepared.relation().get());
      } else if (context.backendIsMySql5()
          && !before().is("EXISTS")
          && span.sql().text().stripLeading().startsWith("(")) {
        // It would take the first branch for a value.
        MySql5Syntax.derive(span, binder.leaveHole(query, prepared), context);
      }
    } catch (BackendException failure) {
      undo.run();
      List<Reference> references = frame == null ? List.of() : references(frame);
      if (frame == null || references.isEmpty()) {
        throw failure;
      }
      correlate(references, frame);
    }
  }

  private boolean mayHideReferences() {
    return (WindowSites.first(span).isPresent() && span.text().contains("\"")) || expandsWith();
  }

  /**
   * Whether binding would not fail on an outer reference that it cannot serve. SQLite takes an
   * unknown name in double quotes for a string, and a WITH query is not described on its own.
   */
  private boolean isHidden(Reference reference) {
    return reference
            .expr()
            .parts()
            .anyMatch(name -> name.isSimpleName() && name.span().text().startsWith("\""))
        || (expandsWith()
            && Query.parse(span) instanceof Query.With with
            && with.clause().span().contains(reference.expr().span()));
  }

  private boolean expandsWith() {
    return span.first().is("WITH") && !context.backendHasWith();
  }

  private List<Reference> references(Environment.Frame frame) {
    return NotLocal.attempt(
            () -> new OuterReferences(environment, context).find(span, frame.tables()))
        .orElse(List.of());
  }

  private void leaveHole(Relation relation) {
    Boundary boundary = Boundary.of(capped(relation));
    List<Passed> columns = results(boundary);
    QueryBinder.substitute(
        span, context.inline(boundary.scan(), columns).select(names(columns, 0)));
  }

  private void correlate(List<Reference> references, Environment.Frame frame) {
    Sequences.refuseIn(span, context.semantics());
    BackendTables outer =
        frame.from().contains(span)
            ? joinedRows(frame, references)
            : outerRows(
                frame,
                references.stream()
                    .anyMatch(reference -> reference.expr().form() == Expr.Form.AGGREGATE));
    List<Passed> read =
        references.stream().map(reference -> outer.column(reference.expr())).toList();
    List<Passed> values = read.stream().distinct().toList();
    HandBackRules rules = context.semantics().handBack();
    List<Sql> matches = new ArrayList<>();
    for (Passed value : values) {
      Expr written = references.get(read.indexOf(value)).expr();
      // An aggregate may not stand in WHERE, even if it belongs to the block around.
      Sql outerValue =
          written.form() == Expr.Form.AGGREGATE
              ? Sql.concat("(SELECT ", written.sql(), ")")
              : written.sql();
      matches.add(
          rules.identical(Sql.of(Names.column(matches.size() + 1)), outerValue, value.type()));
    }
    Rel.Given current = new Rel.Given(context.sent(values));
    for (int i = 0; i < references.size(); i++) {
      Output origin = read.get(i).origins().get(0);
      Sql value =
          Sql.concat(
              "(",
              context.inline(current, List.of(read.get(i))).select(names(List.of(read.get(i)), 0)),
              ")");
      Reference reference = references.get(i);
      QueryBinder.substitute(
          reference.expr().span(),
          rules.outerValue(value, origin, reference.expr(), reference.parent()));
    }
    Boundary inner =
        Boundary.of(
            capped(binder.query(Query.parse(span), environment.repeatedly()).forced().get()));
    List<Passed> columns = Stream.concat(values.stream(), results(inner).stream()).toList();
    Sql rows =
        context
            .inline(new Rel.Apply(outer.scan(), current, inner.scan()), columns)
            .select(names(columns, values.size()));
    QueryBinder.substitute(
        span,
        Sql.words(
            rows,
            "WHERE",
            Sql.join(" AND ", matches),
            isScalar() ? "ORDER BY " + Names.column(0) : ""));
    context.correlated().add(span);
  }

  /** For a subquery in ON: the side of the join that it reads. */
  private BackendTables joinedRows(Environment.Frame frame, List<Reference> references) {
    return frame
        .tables()
        .joins()
        .filter(join -> join.on().contains(span))
        .flatMap(join -> Stream.of(join.left().span(), join.right().span()))
        .filter(side -> !context.semantics().isVolatile(side))
        .map(side -> new BackendTables(frame.hints(), side.sql(), side, Sql.of(""), false, context))
        .filter(
            side ->
                references.stream().allMatch(reference -> side.find(reference.expr()).isPresent()))
        .findFirst()
        .orElseThrow(
            () ->
                span.error(
                    Problem.UNSUPPORTED,
                    "In ON, a subquery with a window may read only one side of the join"));
  }

  /** At least the rows for which the backend will evaluate the subquery. */
  private BackendTables outerRows(Environment.Frame frame, boolean aggregated) {
    if (frame.groupBy().mentions("ROLLUP") || (aggregated && !frame.plainGroups())) {
      throw span.error(
          Problem.UNSUPPORTED,
          "Dormer does not support a window that reads the outer row under this GROUP BY");
    }
    Sql groupBy = aggregated ? frame.groupBy().sql() : Sql.of("");
    BackendTables rows =
        new BackendTables(frame.hints(), frame.from().sql(), frame.from(), groupBy, false, context);
    for (Expr condition : Expr.conjuncts(frame.where())) {
      boolean plain = condition.span().subqueries().isEmpty() && context.isDeterministic(condition);
      // A name that is no column of these tables is an alias, or belongs to a block further out.
      if (aggregated
          || (plain
              && condition
                  .parts()
                  .filter(context::isColumn)
                  .allMatch(name -> rows.find(name).isPresent()))) {
        rows.restrict(condition);
      }
    }
    if (context.semantics().isVolatile(frame.from())) {
      throw span.error(
          Problem.UNSUPPORTED,
          "Dormer does not support a window that reads an outer row of random values");
    }
    return rows;
  }

  /** EXISTS needs one row, and a scalar subquery one more than it may have. */
  private Relation capped(Relation relation) {
    if (before().isAny(BEFORE_SET)) {
      return relation;
    }
    return relation.withRows(
        new Rel.Limit(
            relation.rows(),
            Expr.parse(isScalar() ? "2" : "1", context.semantics().grammar()),
            null));
  }

  private List<Passed> results(Boundary boundary) {
    int count = before().is("EXISTS") ? 0 : boundary.branches().get(0).columns().size();
    return IntStream.range(0, count).mapToObj(boundary::column).toList();
  }

  /** The columns of a hole from one on. They get no labels, which could hide outer columns. */
  private List<String> names(List<Passed> columns, int from) {
    HandBackRules rules = context.semantics().handBack();
    return from == columns.size()
        ? List.of("1")
        : IntStream.range(from, columns.size())
            .mapToObj(i -> rules.result(Names.column(i + 1), columns.get(i), context.columnless()))
            .toList();
  }

  private boolean isScalar() {
    return !before().is("EXISTS") && !before().isAny(BEFORE_SET);
  }

  /** The token before the subquery and all its parentheses. */
  private Token before() {
    int index = span.from() - 1;
    while (span.tokens().get(index).is("(")) {
      index--;
    }
    return span.tokens().get(index);
  }
}
