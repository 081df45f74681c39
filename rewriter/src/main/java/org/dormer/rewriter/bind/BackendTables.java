package org.dormer.rewriter.bind;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.expression.BackendColumn;
import org.dormer.rewriter.expression.Output;
import org.dormer.rewriter.expression.SubqueryColumn;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.relation.Boundary;
import org.dormer.rewriter.relation.QueryBlock;
import org.dormer.rewriter.relation.Relation;
import org.dormer.rewriter.relation.RowSource;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Select;
import org.dormer.rewriter.syntax.Span;

/**
 * Tables that the backend reads and joins by itself, and whose columns are asked for one by one.
 */
final class BackendTables {
  private final Context context;
  private final QueryBlock block;
  private final Boundary boundary;
  private final Map<Expr, Term> selected = new HashMap<>();
  private final Map<Object, SubqueryColumn> columns = new HashMap<>();
  private final Compiler scope;

  /** Whether a column may be a quotient in a derived table that the backend merges. */
  private final boolean mayDivide;

  /**
   * Makes the query block {@code SELECT ... FROM tables groupBy}.
   *
   * @param text the user's text for the tables
   */
  BackendTables(
      Select.Hints hints,
      Sql tables,
      Span text,
      Sql groupBy,
      boolean nullExtended,
      Context context) {
    this.context = context;
    QueryBlock.Clauses clauses =
        new QueryBlock.Clauses(
            Sql.words("FROM", tables),
            Sql.of(""),
            groupBy,
            false,
            context.semantics().isVolatile(text),
            slot -> true,
            null);
    this.mayDivide = tables.text().contains("/");
    this.block = new QueryBlock(hints, clauses, context.semantics());
    this.boundary =
        new Boundary(
            List.of(new Relation(new RowSource.Read(block), List.of(), List.of())), nullExtended);
    this.scope = new Compiler(context, (expr, compiler) -> Optional.ofNullable(selected.get(expr)));
  }

  /**
   * A whole query that the backend runs, as a relation that Dormer can go on from. Its results
   * count as stored.
   */
  static Relation wrap(NamedQuery named, Span span, Context context) {
    Select.Hints hints = Select.Hints.of(span.tokens().leadingComments());
    BackendTables tables =
        new BackendTables(hints, named.table(), span, Sql.of(""), false, context);

    List<Output> outputs =
        named.names().stream()
            .map(name -> tables.column(context.name(name)).origins().get(0))
            .map(merged -> new Output(merged.term(), merged.expr(), merged.scope()))
            .toList();
    return new Relation(new RowSource.Read(tables.block), named.columns(), outputs);
  }

  /** Throws the backend's error if it cannot resolve the expression. */
  SubqueryColumn column(Expr expr) {
    SubqueryColumn column = columns.get(SelectListSplitter.identity(expr));
    if (column == null) {
      BackendColumn term =
          block.add(List.of(new QueryBlock.Slot(expr, null, false)), context.backend()).get(0);
      selected.put(expr, term);
      column = boundary.pass(expr.toString(), new Output(term, expr, scope, mayDivide));
      columns.put(SelectListSplitter.identity(expr), column);
    }
    return column;
  }

  /** The column of this name, if the tables have one. */
  Optional<SubqueryColumn> find(Expr name) {
    // SQLite would take a name in double quotes that it cannot find for a string.
    boolean doubleQuoted = name.isSimpleName() && name.span().text().startsWith("\"");
    try {
      return context.isReplaced(name)
          ? Optional.empty()
          : Optional.of(column(doubleQuoted ? context.name(name.span().first().text()) : name));
    } catch (BackendException unknown) {
      return Optional.empty();
    }
  }

  /** Adds a condition, in the user's text, and has the backend check it. */
  void restrict(Expr condition) {
    block.restrict(condition.sql());
    block.add(List.of(), context.backend());
  }

  RowSource scan() {
    return boundary.scan();
  }
}
