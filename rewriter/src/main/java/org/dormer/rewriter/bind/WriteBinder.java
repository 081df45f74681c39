package org.dormer.rewriter.bind;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Names;
import org.dormer.rewriter.dialect.Semantics.DialectTrait;
import org.dormer.rewriter.expression.BackendCall;
import org.dormer.rewriter.expression.BackendColumn;
import org.dormer.rewriter.expression.Output;
import org.dormer.rewriter.expression.SubqueryColumn;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.relation.Boundary;
import org.dormer.rewriter.relation.InlinedRows;
import org.dormer.rewriter.relation.Relation;
import org.dormer.rewriter.syntax.Command;
import org.dormer.rewriter.syntax.Command.Verb;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.From;
import org.dormer.rewriter.syntax.IntoClause;
import org.dormer.rewriter.syntax.LockingClause;
import org.dormer.rewriter.syntax.Placement;
import org.dormer.rewriter.syntax.Query;
import org.dormer.rewriter.syntax.Select;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.Tokens;
import org.jspecify.annotations.Nullable;

/**
 * Binds a write: it stays the user's own statement, with placeholders for what the backend cannot
 * compute.
 */
final class WriteBinder {
  private static final Set<String> WHERE_OR_LATER = Set.of("WHERE", "ORDER", "LIMIT");

  private final Command.Write write;
  private final Context context;
  private final QueryBinder binder;
  private final Span span;

  WriteBinder(Command.Write write, Context context) {
    this.write = write;
    this.context = context;
    this.binder = new QueryBinder(context);
    this.span = write.with() == null ? write.span() : write.span().after(write.with().span());
  }

  BoundStatement bind() {
    Placement.checkNone(
        write.source() == null ? span : span.after(write.source().span()),
        "this statement, except in a subquery");
    Environment environment =
        write.with() == null
            ? Environment.EMPTY
            : binder.define(write.with(), write.span(), Environment.EMPTY);
    Query source = write.source();
    if (source != null && write.verb() == Verb.ASSIGN) {
      return selectInto(source);
    } else if (source != null) {
      return insert(source, environment);
    } else if (write.tables().isEmpty()) {
      binder.subqueries(span, environment);
    } else {
      Span tables = write.tables();
      From from = From.parse(tables);
      Span none = span.after(span);
      Span where = where(span.after(tables));
      Select.Hints hints = Select.Hints.of(span.tokens().leadingComments());
      Assignments assignments =
          write.verb() == Verb.UPDATE && context.has(DialectTrait.ASSIGNS_IN_ORDER)
              ? Assignments.of(span.after(tables).before(where))
              : Assignments.NONE;
      Environment inner =
          environment.within(
              new Environment.Frame(
                  hints, from, tables, where, none, true, List.of(), assignments, null));
      binder.tables(
          from, leaf -> new TableReader(leaf, from, span, where, false, environment), inner);
      binder.subqueries(span.after(tables), inner);
      if (write.verb() == Verb.DELETE && context.has(DialectTrait.MYSQL_5_SYNTAX)) {
        MySql5Syntax.nameAliasedTarget(span, from);
      }
    }
    return bound(span.sql(), null, null);
  }

  /** The WHERE clause among the clauses after the tables. */
  private static Span where(Span clauses) {
    Tokens tokens = clauses.tokens();
    int start = clauses.from();
    while (start < clauses.to() && !tokens.get(start).isAny(WHERE_OR_LATER)) {
      start = tokens.after(start);
    }
    int end = start;
    while (end < clauses.to() && !tokens.get(end).is("ORDER") && !tokens.get(end).is("LIMIT")) {
      end = tokens.after(end);
    }
    return new Span(tokens, start, end);
  }

  private BoundStatement selectInto(Query source) {
    Span into = IntoClause.of(span).orElseThrow();
    String clause = into.text();
    QueryBinder.substitute(into, Sql.of(""));
    BoundQuery prepared = binder.query(source, Environment.EMPTY);
    if (prepared.relation().isEmpty() && source.bare() instanceof Select select) {
      Span locking = LockingClause.ending(select.span());
      return bound(
          Sql.words(select.span().before(locking).sql(), clause, locking.sql()), null, null);
    }
    Sql rows = context.inlineResults(prepared.forced().get());
    return bound(Sql.words(rows, "ORDER BY", Names.column(0), clause), null, null);
  }

  private BoundStatement insert(Query source, Environment environment) {
    Span tail = span.after(source.span());
    Query query = source;
    Environment visible = environment;
    if (source instanceof Query.With with) {
      // ON DUPLICATE KEY UPDATE sees the query's WITH clause too.
      visible = binder.define(with.clause(), span.after(write.target()), environment);
      query = with.body();
    }
    binder.subqueries(tail, visible);
    UpsertInputs inputs = new UpsertInputs(tail, write.target(), context);
    if (!tail.isEmpty() && query.bare() instanceof Select select) {
      // It may also read the tables of the SELECT.
      visible = binder.enter(query, visible);
      if (!select.hasWindows() && !select.hasRollup()) {
        binder.within(select, visible);
        return bound(span.sql(), null, null);
      }
      query = inputs.addedTo(select);
    }
    Optional<Relation> found = binder.query(query, visible).relation();
    if (found.isEmpty()) {
      return bound(span.sql(), null, null);
    }
    Relation relation = found.get();
    Boundary boundary = Boundary.of(relation);
    List<SubqueryColumn> columns = new ArrayList<>();
    List<Object> results = new ArrayList<>();
    for (Output output : relation.outputs()) {
      if (takesTypeOfTarget(output.expr())) {
        results.add(output.expr().sql());
      } else {
        columns.add(boundary.column(results.size()));
        results.add(Names.column(columns.size()));
      }
    }
    InlinedRows rows = context.inline(boundary.scan(), columns);
    Sql head = span.before(source.span()).sql();
    // Without a WHERE, SQLite takes the ON of ON CONFLICT for that of a join.
    Sql values =
        Sql.words(rows.select(results.subList(0, results.size() - inputs.count())), "WHERE 1 = 1");
    if (write.verb() == Verb.INSERT) {
      boolean exact =
          rows.writer().inexact().isEmpty() || (inputs.count() == 0 && storesExactly(rows, source));
      return bound(Sql.words(head, values, inputs.clause(results)), exact ? rows : null, null);
    }
    List<String> labels = relation.labels().stream().map(context::quote).toList();
    Sql named = rows.select(declarations(rows, labels));
    Span options = span.after(write.target()).before(source.span());
    if (context.has(DialectTrait.STANDARD_STATEMENTS)) {
      return createThenFill(
          Sql.concat(head, " (", named, ") ", tail.sql()), tail.mentions("NO"), rows, values);
    }
    boolean converts =
        !options.isEmpty() && options.first().is("(") && rows.writer().inexact().isPresent();
    // A temporary table of the same name would receive the rows of a separate INSERT.
    if (!context.has(DialectTrait.CREATES_IN_STEPS)
        || converts
        || write.says("OR")
        || (!write.says("TEMPORARY") && targetTypes("1").isPresent())) {
      return bound(Sql.words(head, named), null, null);
    }
    String insert =
        write.says("REPLACE") ? "REPLACE" : write.says("IGNORE") ? "INSERT IGNORE" : "INSERT";
    return bound(
        Sql.words(
            insert, "INTO", write.target().text(), "(" + String.join(", ", labels) + ")", values),
        rows,
        creation(options, named));
  }

  /** In standard SQL, a bare parameter has no type but that of the column which it is put into. */
  private boolean takesTypeOfTarget(Expr result) {
    return write.verb() == Verb.INSERT
        && context.has(DialectTrait.STANDARD_STATEMENTS)
        && result.form() == Expr.Form.PARAMETER;
  }

  /** A standard CREATE TABLE takes no parameters, and so no rows of Dormer's. */
  private BoundStatement createThenFill(
      Sql create, boolean withoutData, InlinedRows rows, Sql values) {
    if (withoutData || (write.says("EXISTS") && targetTypes("1").isPresent())) {
      return bound(create.fill(Sql.Placeholder::shape), null, null);
    }
    String table = write.target().text();
    return bound(
        Sql.words("INSERT INTO", table, values),
        rows,
        new BoundStatement.Creation(create, Sql.words("DROP TABLE", table), null));
  }

  /** Rows that are only stored need no exact types, unless their columns convert them. */
  private boolean storesExactly(InlinedRows rows, Query source) {
    Span between = span.after(write.target()).before(source.span());
    Span list = between.first().is("PARTITION") ? skipPartitions(between) : between;
    String columns =
        list.to() - list.from() > 2
            ? new Span(list.tokens(), list.from() + 1, list.to() - 1).text()
            : "*";
    return targetTypes(columns).filter(rows.writer()::storesExactly).isPresent();
  }

  /** Empty if the table is missing, or may not be read. */
  private Optional<List<DataType>> targetTypes(String columns) {
    Sql query = Sql.words("SELECT", columns, "FROM", write.target().text());
    try {
      return Optional.of(context.describe(query).stream().map(Column::type).toList());
    } catch (BackendException unreadable) {
      return Optional.empty();
    }
  }

  /** The columns of some rows under these labels, each declared like the expression behind it. */
  private static List<Sql> declarations(InlinedRows rows, List<String> labels) {
    List<Sql> list = new ArrayList<>();
    for (Term term : rows.columns()) {
      String name = Names.column(list.size() + 1);
      Sql column =
          prototype(term)
              .map(query -> rows.writer().declaredAs(name, query.fill(WriteBinder::declaredShape)))
              .orElse(Sql.of(name));
      list.add(Sql.words(column, "AS", labels.get(list.size())));
    }
    return list;
  }

  private static Sql declaredShape(Sql.Placeholder placeholder) {
    if (!(placeholder instanceof InlinedRows rows)) {
      return placeholder.shape();
    }
    List<Object> columns = new ArrayList<>(List.of(Names.column(0)));
    columns.addAll(declarations(rows, names(rows)));
    return InlinedRows.asTable(rows.select(columns).fill(Sql.Placeholder::shape));
  }

  private static Optional<Sql> prototype(Term term) {
    if (term instanceof BackendColumn selected) {
      return Optional.of(selected.owner().prototype(List.of(selected)));
    } else if (term instanceof SubqueryColumn passed && passed.origins().size() == 1) {
      Output origin = passed.origins().get(0);
      return origin.term() instanceof BackendCall
          ? Optional.of(origin.scope().prototype(origin.term()))
          : prototype(origin.term());
    }
    return Optional.empty();
  }

  private static List<String> names(InlinedRows rows) {
    return IntStream.rangeClosed(1, rows.columns().size()).mapToObj(Names::column).toList();
  }

  private static Span skipPartitions(Span clause) {
    return new Span(clause.tokens(), clause.tokens().after(clause.from() + 1), clause.to());
  }

  /**
   * The table takes its types from the tables that are read, which rows in the text could not give
   * it. It is first tried without IF NOT EXISTS, to learn whether it is to be filled.
   */
  private BoundStatement.Creation creation(Span options, Sql query) {
    String table = write.says("TEMPORARY") ? "TEMPORARY TABLE" : "TABLE";
    Sql definition = Sql.words(write.target().text(), options.sql(), query);
    return new BoundStatement.Creation(
        Sql.words("CREATE", table, definition),
        Sql.words("DROP", table, write.target().text()),
        write.says("EXISTS") ? Sql.words("CREATE", table, "IF NOT EXISTS", definition) : null);
  }

  private BoundStatement bound(
      Sql statement, @Nullable InlinedRows batched, BoundStatement.@Nullable Creation creation) {
    return new BoundStatement.Write(
        write,
        Sql.concat(span.tokens().leadingComments(), statement),
        batched,
        creation,
        context.columnless());
  }
}
