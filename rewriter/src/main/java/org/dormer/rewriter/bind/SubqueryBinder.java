package org.dormer.rewriter.bind;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.bind.OuterReferences.Reference;
import org.dormer.rewriter.dialect.Names;
import org.dormer.rewriter.dialect.Semantics.DialectTrait;
import org.dormer.rewriter.dialect.UploadRules;
import org.dormer.rewriter.expression.NotLocal;
import org.dormer.rewriter.expression.Output;
import org.dormer.rewriter.expression.SubqueryColumn;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.relation.Boundary;
import org.dormer.rewriter.relation.CorrelatedRows;
import org.dormer.rewriter.relation.Relation;
import org.dormer.rewriter.relation.RowSource;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.From;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.Query;
import org.dormer.rewriter.syntax.QueryShapes;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.StatementException;
import org.dormer.rewriter.syntax.Token;
import org.dormer.rewriter.syntax.WindowSites;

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
    // SQLite takes an unknown name in double quotes for a string, so binding would not fail on it.
    if (WindowSites.first(span).isPresent()
        && span.text().contains("\"")
        && correlateIf(SubqueryBinder::isDoubleQuoted, () -> {})) {
      return;
    }
    Runnable undo = span.tokens().substitutions().savepoint(span);
    Query query = Query.parse(span);
    try {
      BoundQuery prepared = binder.query(query, environment);
      if (prepared.relation().isPresent()) {
        leavePlaceholder(prepared.relation().get());
        return;
      } else if (context.has(DialectTrait.MYSQL_5_SYNTAX)
          && (before().is("EXISTS")
              ? MySql5Syntax.hasOffsetInUnion(span)
              : span.sql().text().stripLeading().startsWith("("))) {
        // It would miss the rows, or take the first branch for a value.
        MySql5Syntax.derive(span, binder.leavePlaceholder(query, prepared), context);
      }
    } catch (BackendException failure) {
      if (correlateIf(reference -> true, undo)) {
        return;
      }
      throw failure;
    }
    if (hasTablesBlindToOuterRow()) {
      correlateIf(Reference::inTable, undo);
    }
  }

  private static boolean isDoubleQuoted(Reference reference) {
    return reference
        .expr()
        .parts()
        .anyMatch(name -> name.isSimpleName() && name.span().text().startsWith("\""));
  }

  /** A table that stays text is not described on its own, so binding would not fail on it. */
  private boolean hasTablesBlindToOuterRow() {
    return (!context.backendHasWith() && WindowSites.hasWith(span))
        || (context.has(DialectTrait.MYSQL_5_SYNTAX) && QueryShapes.anyDerivedTable(span));
  }

  /**
   * Runs the subquery for each outer value if one of its outer references calls for that.
   *
   * @param undo what takes back an earlier binding
   */
  private boolean correlateIf(Predicate<Reference> needed, Runnable undo) {
    Environment.Frame frame = environment.around();
    if (frame == null) {
      return false;
    }
    Runnable redo = span.tokens().substitutions().savepoint(span);
    undo.run();
    List<Reference> references = references(frame);
    if (references.stream().noneMatch(needed)) {
      redo.run();
      return false;
    }
    correlate(references, frame);
    return true;
  }

  private List<Reference> references(Environment.Frame frame) {
    return NotLocal.attempt(
            () ->
                new OuterReferences(environment, context)
                    .find(span, frame.tables(), seesAliases(frame) ? frame.results() : List.of()))
        .orElse(List.of());
  }

  /** MySQL shows the aliases to the select list and not to WHERE. SQLite does the opposite. */
  private boolean seesAliases(Environment.Frame frame) {
    boolean inWhere = context.has(DialectTrait.WHERE_SEES_ALIASES);
    if (span.to() <= frame.from().from()) {
      return !inWhere;
    }
    return inWhere || span.from() >= frame.where().to();
  }

  private void leavePlaceholder(Relation relation) {
    Boundary boundary = Boundary.of(capped(relation));
    List<SubqueryColumn> columns = results(boundary);
    UploadRules rules = context.semantics().uploads();
    List<Term> sent =
        columns.stream().map(column -> isScalar() ? column : rules.compared(column)).toList();
    QueryBinder.substitute(span, context.inline(boundary.scan(), sent).select(names(columns, 0)));
  }

  private void correlate(List<Reference> references, Environment.Frame frame) {
    Sequences.refuseIn(span, context.semantics());
    for (Reference reference : references) {
      if (frame.assignments().readsNewValue(reference.expr())) {
        throw reference
            .expr()
            .span()
            .error(
                Problem.UNSUPPORTED,
                "Dormer does not support a window that reads a column which this UPDATE has already set",
                "Put this assignment first, and write the new value in place of the column.");
      }
    }
    BackendTables outer =
        frame.from().contains(span)
            ? joinedRows(frame, references)
            : outerRows(
                frame,
                references.stream()
                    .anyMatch(reference -> reference.value().contains(Expr.Form.AGGREGATE)));
    List<SubqueryColumn> read =
        references.stream().map(reference -> outer.column(reference.value())).toList();
    List<SubqueryColumn> values = read.stream().distinct().toList();
    UploadRules rules = context.semantics().uploads();
    List<Sql> matches = new ArrayList<>();
    for (SubqueryColumn value : values) {
      Expr written = references.get(read.indexOf(value)).expr();
      // An aggregate may not stand in WHERE, even if it belongs to the block around.
      Sql outerValue =
          written.form() == Expr.Form.AGGREGATE
              ? Sql.concat("(SELECT ", written.sql(), ")")
              : written.sql();
      matches.add(
          rules.identical(Sql.of(Names.column(matches.size() + 1)), outerValue, value.type()));
    }
    CorrelatedRows current = new CorrelatedRows(context.sent(values));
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
    List<SubqueryColumn> columns = Stream.concat(values.stream(), results(inner).stream()).toList();
    Sql rows =
        context
            .inline(
                new RowSource.Correlate(
                    onPage(outer, frame).orElseGet(outer::scan), current, inner.scan()),
                columns)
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

  /** The page is that of these rows only if they have met every condition. */
  private Optional<RowSource> onPage(BackendTables outer, Environment.Frame frame) {
    return Optional.ofNullable(frame.page())
        .filter(
            page -> span.to() <= frame.from().from() && page.tail().span().subqueries().isEmpty())
        .filter(
            page ->
                Expr.conjuncts(frame.where()).stream()
                    .allMatch(condition -> canRestrict(outer, condition)))
        .flatMap(page -> page.rows(outer, context));
  }

  /** For a subquery in ON: the side of the join that it reads, or else all pairs of their rows. */
  private BackendTables joinedRows(Environment.Frame frame, List<Reference> references) {
    From.Join join =
        frame
            .tables()
            .joins()
            .filter(each -> each.on().contains(span))
            .findFirst()
            .orElseThrow(
                () ->
                    span.error(
                        Problem.UNSUPPORTED,
                        "Dormer does not support a window that reads the outer row in this part of"
                            + " FROM"));
    return Stream.of(join.left().span(), join.right().span())
        .filter(tables -> !context.semantics().isVolatile(tables))
        .map(
            tables ->
                new BackendTables(frame.hints(), tables.sql(), tables, Sql.of(""), false, context))
        .filter(
            rows ->
                references.stream().allMatch(reference -> rows.find(reference.value()).isPresent()))
        .findFirst()
        .orElseGet(() -> pairs(frame, join));
  }

  private BackendTables pairs(Environment.Frame frame, From.Join join) {
    Span tables = join.span().before(join.on());
    if (context.semantics().isVolatile(tables)) {
      throw randomRows();
    }
    Sql pairs = Sql.words(operand(join.left()), "CROSS JOIN", operand(join.right()));
    return new BackendTables(frame.hints(), pairs, tables, Sql.of(""), false, context);
  }

  private static Sql operand(From side) {
    return side instanceof From.Join ? Sql.concat("(", side.span().sql(), ")") : side.span().sql();
  }

  private StatementException randomRows() {
    return span.error(
        Problem.UNSUPPORTED,
        "Dormer does not support a window that reads an outer row of random values");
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
      if (aggregated || canRestrict(rows, condition)) {
        rows.restrict(condition);
      }
    }
    if (context.semantics().isVolatile(frame.from())) {
      throw randomRows();
    }
    return rows;
  }

  /** A name that is no column of these tables is an alias, or belongs to a block further out. */
  private boolean canRestrict(BackendTables rows, Expr condition) {
    return condition.span().subqueries().isEmpty()
        && context.isDeterministic(condition)
        && condition
            .parts()
            .filter(context::isColumn)
            .allMatch(name -> rows.find(name).isPresent());
  }

  /** EXISTS needs any row. Of a scalar subquery SQLite takes the first; others refuse a second. */
  private Relation capped(Relation relation) {
    RowSource rows = isScalar() ? relation.rows() : new RowSource.Unordered(relation.rows());
    if (before().isAny(BEFORE_SET)) {
      return relation.withRows(rows);
    }
    return relation.withRows(
        new RowSource.Limit(
            rows, Expr.parse(isScalar() ? "2" : "1", context.semantics().grammar()), null));
  }

  private List<SubqueryColumn> results(Boundary boundary) {
    int count = before().is("EXISTS") ? 0 : boundary.branches().get(0).columns().size();
    return IntStream.range(0, count).mapToObj(boundary::column).toList();
  }

  /**
   * The columns of a placeholder from one on. They get no labels, which could hide outer columns.
   */
  private List<String> names(List<SubqueryColumn> columns, int from) {
    UploadRules rules = context.semantics().uploads();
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
