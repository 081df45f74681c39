package org.dormer.rewriter.bind;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Names;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.relation.Boundary;
import org.dormer.rewriter.relation.InlinedRows;
import org.dormer.rewriter.relation.Relation;
import org.dormer.rewriter.syntax.Command;
import org.dormer.rewriter.syntax.Command.Verb;
import org.dormer.rewriter.syntax.From;
import org.dormer.rewriter.syntax.Placement;
import org.dormer.rewriter.syntax.Query;
import org.dormer.rewriter.syntax.Select;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.Token;
import org.dormer.rewriter.syntax.Tokens;
import org.dormer.rewriter.term.Passed;
import org.jspecify.annotations.Nullable;

/**
 * Binds a write: it stays the user's own statement, with holes for what the backend cannot compute.
 */
final class WriteBinder {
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
    if (source != null) {
      binder.subqueries(span.after(source.span()), environment);
      return insert(source, environment);
    } else if (write.tables().isEmpty()) {
      binder.subqueries(span, environment);
    } else {
      Span tables = write.tables();
      From from = From.parse(tables);
      Span none = span.after(span);
      Select.Hints hints = new Select.Hints(span.tokens().leadingComments(), "", List.of());
      Environment inner =
          environment.within(
              new Environment.Frame(hints, from, tables, where(span.after(tables)), none, true));
      binder.tables(from, span, false, inner);
      binder.subqueries(span.after(tables), inner);
    }
    return bound(span.sql(), null, null);
  }

  /** The WHERE clause among the clauses after the tables. */
  private static Span where(Span clauses) {
    Tokens tokens = clauses.tokens();
    int start = clauses.from();
    while (start < clauses.to() && !tokens.get(start).is("WHERE")) {
      start = tokens.after(start);
    }
    int end = start;
    while (end < clauses.to() && !tokens.get(end).is("ORDER") && !tokens.get(end).is("LIMIT")) {
      end = tokens.after(end);
    }
    return new Span(tokens, start, end);
  }

  private BoundStatement insert(Query source, Environment environment) {
    Span tail = span.after(source.span());
    Optional<Select> first = ColumnAliases.firstBlock(source);
    if (!tail.isEmpty()
        && first.isPresent()
        && first.get() == source
        && !first.get().hasWindows()) {
      // ON DUPLICATE KEY UPDATE may read the tables of the SELECT.
      binder.within(first.get(), environment);
      return bound(span.sql(), null, null);
    }
    Optional<Relation> found = binder.query(source, environment).relation();
    if (found.isEmpty()) {
      return bound(span.sql(), null, null);
    }
    Relation relation = found.get();
    Boundary boundary = Boundary.of(relation);
    List<Passed> columns =
        IntStream.range(0, relation.columns().size()).mapToObj(boundary::column).toList();
    InlinedRows rows = context.inline(boundary.scan(), columns);
    List<String> names =
        IntStream.range(0, columns.size()).mapToObj(i -> Names.column(i + 1)).toList();
    Sql head = span.before(source.span()).sql();
    // Without a WHERE, SQLite takes the ON of ON CONFLICT for that of a join.
    Sql values = Sql.words(rows.select(names), "WHERE 1");
    if (write.verb() == Verb.INSERT) {
      return bound(Sql.words(head, values, tail.sql()), rows, null);
    }
    List<String> labels = relation.labels().stream().map(Names::quote).toList();
    Sql named =
        rows.select(
            IntStream.range(0, names.size())
                .mapToObj(i -> names.get(i) + " AS " + labels.get(i))
                .toList());
    if (!context.has(Semantics.Habit.CREATES_IN_STEPS)) {
      return bound(Sql.words(head, named), null, null);
    }
    return createInSteps(
        span.before(source.span()),
        named.fill(hole -> rows.writer().definition()),
        Sql.words("(" + String.join(", ", labels) + ")", values),
        rows);
  }

  /**
   * The table takes its types from the tables that are read, which rows in the text could not give
   * it.
   */
  private BoundStatement createInSteps(Span head, Sql definition, Sql values, InlinedRows rows) {
    Tokens tokens = head.tokens();
    int start = head.from();
    while (!tokens.get(start++).is("TABLE")) {
      // CREATE and TEMPORARY come first.
    }
    boolean unlessPresent = tokens.get(start).is("IF");
    start += unlessPresent ? 3 : 0;
    String table = new Span(tokens, start, start + (tokens.get(start + 1).is(".") ? 3 : 1)).text();
    Token duplicates = tokens.get(head.to() - (head.last().is("AS") ? 2 : 1));
    String insert =
        duplicates.is("REPLACE") ? "REPLACE" : duplicates.is("IGNORE") ? "INSERT IGNORE" : "INSERT";
    boolean temporary = tokens.get(head.from() + 1).is("TEMPORARY");
    BoundStatement.Creation creation =
        new BoundStatement.Creation(
            Sql.words(head.sql(), definition),
            Sql.words("DROP", temporary ? "TEMPORARY" : "", "TABLE", table),
            temporary,
            unlessPresent ? Sql.words("SELECT 1 FROM", table, "LIMIT 0") : null);
    return bound(Sql.words(insert, "INTO", table, values), rows, creation);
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
