package org.dormer.rewriter.bind;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Dialect;
import org.dormer.rewriter.dialect.Feature;
import org.dormer.rewriter.dialect.Names;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.dialect.TableWriter;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.relation.Boundary;
import org.dormer.rewriter.relation.InlinedRows;
import org.dormer.rewriter.relation.Relation;
import org.dormer.rewriter.relation.RowSource;
import org.dormer.rewriter.relation.SharedRows;
import org.dormer.rewriter.syntax.Command;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Keywords;
import org.dormer.rewriter.syntax.LockingClause;
import org.dormer.rewriter.syntax.Query;
import org.dormer.rewriter.syntax.Select;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.Token;

/** What binding one statement has to hand. Its backend sees every placeholder without rows. */
final class Context {
  private final Command.Body statement;
  private final Dialect dialect;
  private final Semantics semantics;
  private final Backend backend;
  private final boolean mayShare;
  private final Compiler columnless;
  private final List<Span> correlated = new ArrayList<>();
  private final Map<Span, Sql> restated = new HashMap<>();
  private final LockingReads lockingReads = new LockingReads();
  private int storedRows;
  private boolean asksTheTime;

  Context(
      Command.Body statement,
      Dialect dialect,
      Semantics semantics,
      Backend backend,
      boolean mayShare) {
    this.mayShare = mayShare;
    this.statement = statement;
    this.dialect = dialect;
    this.semantics = semantics;
    this.backend = backend;
    this.columnless = new Compiler(this, Compiler.namesOnly(name -> Optional.empty()));
  }

  Semantics semantics() {
    return semantics;
  }

  Backend backend() {
    return backend;
  }

  boolean has(Semantics.DialectTrait trait) {
    return semantics.has(trait);
  }

  boolean backendHas(Feature feature) {
    return dialect.supports(feature);
  }

  /** Whether a WITH clause may stand in any subquery that goes to the backend. */
  boolean backendHasWith() {
    return dialect.supports(Feature.WITH) && !has(Semantics.DialectTrait.STANDARD_STATEMENTS);
  }

  /**
   * Whether a query must be stored for the statement to change a table that it reads. Where the
   * backend sees to that itself, storing would compute and lock unwanted rows.
   */
  boolean mustStoreForWrite() {
    return statement instanceof Command.Write
        && !has(Semantics.DialectTrait.WRITES_MATERIALIZE_TABLES);
  }

  /**
   * Whether Dormer is to compute a costly WITH query once for all its uses. A locking read must be
   * sent whole, and a statement with side effects could not be tried again without.
   */
  boolean sharesCostlyQueries() {
    return mayShare
        && !LockingClause.anyIn(statement.span())
        && !semantics.isVolatile(statement.span());
  }

  /** Whether a SELECT is all of the statement's query, and not just a branch or a table of it. */
  boolean isOutermost(Select select) {
    Query whole =
        statement instanceof Command.Read read
            ? read.query()
            : ((Command.Write) statement).source();
    return whole != null && whole.bare() == select;
  }

  /** A scope for constants, and for terms that belong to no expression. */
  Compiler columnless() {
    return columnless;
  }

  /** The subqueries that are run once for each outer row. */
  List<Span> correlated() {
    return correlated;
  }

  LockingReads lockingReads() {
    return lockingReads;
  }

  void noteAskingTheTime() {
    asksTheTime = true;
  }

  boolean asksTheTime() {
    return asksTheTime;
  }

  /** Substitutes for a name a text that still reads the same column. */
  void restate(Expr name, String text) {
    if (!isReplaced(name)) {
      restated.put(name.span(), Sql.of(text));
      QueryBinder.substitute(name.span(), Sql.of(text));
    }
  }

  /** Whether the backend gets something else in place of an expression, such as an outer value. */
  boolean isReplaced(Expr expr) {
    Span span = expr.span();
    return span.tokens().substitutions().replaces(span) && !span.sql().equals(restated.get(span));
  }

  String quote(String name) {
    return semantics.grammar().quote(name);
  }

  /** The form in which a name is compared with those of the statement. */
  String fold(String name) {
    return semantics.grammar().fold(name);
  }

  /** The columns of a query that has no LIMIT of its own. */
  List<Column> describe(Sql query) {
    return backend.describe(Sql.words(query, semantics.noRows()));
  }

  Expr name(String name) {
    return Expr.parse(quote(name), semantics.grammar());
  }

  /** The terms that go to the backend for these columns. */
  List<Term> sent(List<? extends Term> columns) {
    return columns.stream().map(column -> semantics.uploads().sent(column, columnless)).toList();
  }

  TableWriter writer(List<? extends Term> columns) {
    return semantics.uploads().writer(columns, columnless);
  }

  InlinedRows inline(RowSource source, List<? extends Term> columns) {
    List<Term> sent = sent(columns);
    return new InlinedRows(++storedRows, () -> source, sent, writer(sent));
  }

  /** The same relation for several readers, which is computed once. */
  Relation share(Relation relation, String name) {
    return relation.withRows(new SharedRows(++storedRows, name, relation.rows()));
  }

  /** A query for the backend with the labels of a relation, and with what a reader needs of it. */
  Sql inline(Relation relation, TableReader reader) {
    return inline(
        relation,
        reader::uses,
        boundary -> reader.rows(boundary, this),
        label -> false,
        (label, column) -> column);
  }

  /** The same with all rows and columns, for a comparison to read. */
  Sql inlineResults(Relation relation) {
    return inline(
        relation, label -> true, Boundary::scan, label -> true, (label, column) -> column);
  }

  /**
   * The same in full.
   *
   * @param used a column that is not is zero: not every backend can select a bare NULL
   * @param rows is asked only if a plan comes to need them
   * @param compared the columns that are to compare as the results of a subquery do
   * @param check what a column's values pass through on their way
   */
  Sql inline(
      Relation relation,
      Predicate<String> used,
      Function<Boundary, RowSource> rows,
      Predicate<String> compared,
      BiFunction<String, Term, Term> check) {
    Boundary boundary = Boundary.of(relation);
    List<Term> columns = new ArrayList<>();
    List<Term> checked = new ArrayList<>();
    List<String> results = new ArrayList<>();
    for (String label : relation.labels()) {
      String result = "0";
      if (used.test(label)) {
        Term column = boundary.column(results.size());
        Term sent = semantics.uploads().sent(column, columnless);
        columns.add(sent);
        checked.add(check.apply(label, sent));
        String name = Names.column(columns.size());
        result = compared.test(label) ? semantics.uploads().result(name, column, columnless) : name;
      }
      results.add(result + " AS " + quote(label));
    }
    return new InlinedRows(++storedRows, () -> rows.apply(boundary), checked, writer(columns))
        .select(results);
  }

  /** Whether an expression reads no rows and has one value wherever it is evaluated. */
  boolean isConstant(Expr expr) {
    return switch (expr.form()) {
      case NUMBER, NULL, STRING, LITERAL, PARAMETER -> true;
      case NAME -> expr.span().first().is("TRUE") || expr.span().first().is("FALSE");
      case OPAQUE, TABLE, AGGREGATE, WINDOW, ALIAS -> false;
      case FUNCTION ->
          semantics.isPure(expr.name()) && expr.operands().stream().allMatch(this::isConstant);
      case PARENTHESES, ROW, OPERATOR, SEARCHED_CASE, SIMPLE_CASE, INTERVAL, COLLATE ->
          !expr.name().equals(":=") && expr.operands().stream().allMatch(this::isConstant);
    };
  }

  /** Whether this is NOW(), CURRENT_DATE or the like. */
  boolean isStable(Expr expr) {
    boolean word =
        expr.isSimpleName()
            && expr.span().first().type() == Token.Type.WORD
            && expr.name().contains("_");
    boolean call =
        expr.form() == Expr.Form.FUNCTION && expr.operands().stream().allMatch(this::isConstant);
    return (word || call) && semantics.isStable(expr.name());
  }

  /** Whether a text names no table, variable, parameter or stored function. */
  boolean isSelfContained(Span text) {
    return text.subqueries().isEmpty()
        && text.stream()
            .noneMatch(
                token ->
                    token.type() == Token.Type.VARIABLE || text.tokens().isCallersParameter(token))
        && !text.calls(name -> !semantics.isPure(name) && !Keywords.precedesParenthesis(name));
  }

  /** Whether each function that a text calls has one value for equal arguments in a statement. */
  boolean callsOnlyKnownFunctions(Span text) {
    return !semantics.isVolatile(text)
        && !text.calls(
            name ->
                !semantics.isPure(name)
                    && !semantics.isStable(name)
                    && !Keywords.precedesParenthesis(name));
  }

  boolean isColumn(Expr expr) {
    return expr.form() == Expr.Form.NAME && !isConstant(expr) && !isStable(expr);
  }

  /**
   * Whether evaluating an expression twice for one row is sure to give one value and do no harm.
   */
  boolean isDeterministic(Expr expr) {
    return !semantics.isVolatile(expr.span())
        && expr.span().stream().noneMatch(this::isAssignedVariable)
        && expr.parts()
            .noneMatch(
                part ->
                    part.form() == Expr.Form.FUNCTION
                        && !semantics.isPure(part.name())
                        && !isStable(part));
  }

  /** Whether the statement itself may change a variable from one row to the next. */
  private boolean isAssignedVariable(Token token) {
    Span all = statement.span();
    return token.type() == Token.Type.VARIABLE
        && IntStream.range(all.from() + 1, all.to())
            .filter(i -> all.tokens().get(i).is(":="))
            .anyMatch(i -> all.tokens().get(i - 1).text().equalsIgnoreCase(token.text()));
  }
}
