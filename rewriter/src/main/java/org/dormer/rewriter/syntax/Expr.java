package org.dormer.rewriter.syntax;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.dormer.rewriter.backend.Sql;
import org.jspecify.annotations.Nullable;

/**
 * An expression: a span of the user's text, and the operands found within it. Whatever lies between
 * the operands is never interpreted, so a backend gets it back as it was written.
 */
public final class Expr {
  /** How deeply expressions may nest. */
  public static final int MAX_DEPTH = 500;

  /** The name of an OPAQUE operand of several words, such as {@code NEXT VALUE FOR s}. */
  public static final String PHRASE = "...";

  /** The shapes of an expression, each with what {@link #name} then holds. */
  public enum Form {
    /** A number in decimal notation: its text. */
    NUMBER,
    NULL,
    /** A string without a prefix. */
    STRING,
    /** Any other literal. */
    LITERAL,
    PARAMETER,
    /** A column, or a bare word such as CURRENT_DATE: the last part of its name, folded. */
    NAME,
    /** A variable, a scalar or EXISTS subquery, or a full-text match. */
    OPAQUE,
    /** The subquery or table after IN, ANY or ALL. */
    TABLE,
    PARENTHESES,
    /** Several values in parentheses. */
    ROW,
    /** The operator's words, such as {@code NOT BETWEEN}. */
    OPERATOR,
    /** The function's name, folded. */
    FUNCTION,
    /** An aggregate without OVER: its name, folded. */
    AGGREGATE,
    /** Operands are condition, result, ..., then perhaps the ELSE result. */
    SEARCHED_CASE,
    /** Operands are the value, then candidate, result, ..., then perhaps the ELSE result. */
    SIMPLE_CASE,
    /** The unit. */
    INTERVAL,
    /** The collation, folded. */
    COLLATE,
    /** A function with OVER: its name, folded. Operands are its arguments. */
    WINDOW,
    /** A name that stands for a result of the query, which is its operand. */
    ALIAS
  }

  /** The words that change what a window function does with its arguments. */
  public enum Modifier {
    DISTINCT,
    /** ORDER BY among the arguments. */
    ORDER_BY,
    WITHIN_GROUP,
    SEPARATOR,
    FILTER,
    IGNORE_NULLS,
    RESPECT_NULLS,
    FROM_FIRST,
    FROM_LAST;

    @Override
    public String toString() {
      return name().replace('_', ' ');
    }
  }

  /**
   * What makes a call a window function.
   *
   * @param modifiers where each one stands
   * @param separator the string after SEPARATOR
   * @param order the order of the values within a frame, after ORDER BY or WITHIN GROUP
   */
  public record Over(
      WindowSpec window,
      Map<Modifier, Span> modifiers,
      @Nullable Expr filter,
      @Nullable Expr separator,
      List<Ordering> order) {
    public boolean has(Modifier modifier) {
      return modifiers.containsKey(modifier);
    }

    /** The expressions that the call reads, besides its arguments and its window. */
    public List<Expr> inputs() {
      return Stream.concat(
              Stream.of(filter, separator).flatMap(Stream::ofNullable),
              order.stream().map(Ordering::expr))
          .toList();
    }
  }

  private final Form form;
  private final String name;
  private final Span span;
  private final List<Expr> operands;
  private final @Nullable Over over;
  private final int depth;
  private final boolean hasWindow;

  Expr(Form form, String name, Span span, List<Expr> operands) {
    this(form, name, span, operands, null);
  }

  Expr(Form form, String name, Span span, List<Expr> operands, @Nullable Over over) {
    this.form = form;
    this.name = name;
    this.span = span;
    this.operands = List.copyOf(operands);
    this.over = over;
    this.depth = 1 + operands.stream().mapToInt(operand -> operand.depth).max().orElse(0);
    this.hasWindow = over != null || operands.stream().anyMatch(Expr::hasWindow);
    checkDepth(depth, span);
  }

  static void checkDepth(int depth, Span where) {
    if (depth > MAX_DEPTH) {
      throw where.error(
          Problem.UNSUPPORTED, "This expression is more than " + MAX_DEPTH + " levels deep");
    }
  }

  /** Reads an expression that Dormer wrote itself. */
  public static Expr parse(String sql, Grammar grammar) {
    return new ExpressionParser(new Cursor(new Tokens(sql, grammar), 0)).expression();
  }

  /** Reads the expression that fills a span. */
  public static Expr parse(Span span) {
    Cursor cursor = new Cursor(span.tokens(), span.from());
    Expr expr = new ExpressionParser(cursor).expression();
    if (cursor.index() != span.to()) {
      throw cursor.unexpected("the end of the expression");
    }
    return expr;
  }

  /** The terms of the condition that follows the keyword of a clause; none if it is absent. */
  public static List<Expr> conjuncts(Span clause) {
    return clause.isEmpty() ? List.of() : parse(clause.skip(1)).conjuncts().toList();
  }

  /** The terms of this condition that AND joins. */
  public Stream<Expr> conjuncts() {
    Expr condition = bare();
    return condition.form == Form.OPERATOR && condition.name.equals("AND")
        ? condition.operands.stream().flatMap(Expr::conjuncts)
        : Stream.of(condition);
  }

  public Form form() {
    return form;
  }

  public String name() {
    return name;
  }

  public Span span() {
    return span;
  }

  public List<Expr> operands() {
    return operands;
  }

  public Expr operand(int index) {
    return operands.get(index);
  }

  /** The OVER clause of a WINDOW. */
  public Over over() {
    return requireNonNull(over);
  }

  public boolean hasWindow() {
    return hasWindow;
  }

  /** The first expression within this one, itself included, that passes a test. */
  public Optional<Expr> find(Predicate<Expr> test) {
    return parts().filter(test).findFirst();
  }

  public boolean contains(Form wanted) {
    return find(part -> part.form == wanted).isPresent();
  }

  /** Whether this is {@code =}, {@code <} or the like, BETWEEN or IN. */
  public boolean isComparison() {
    return form == Form.OPERATOR && name.matches("[<>]?=|<=?>|[<>]|(NOT )?(BETWEEN|IN)");
  }

  /** Whether the text alone shows that the value may differ from row to row. */
  public boolean readsRows() {
    return contains(Form.NAME) || contains(Form.AGGREGATE) || !span.subqueries().isEmpty();
  }

  /** This expression without the parentheses and aliases around it. */
  public Expr bare() {
    return form == Form.PARENTHESES || form == Form.ALIAS ? operand(0).bare() : this;
  }

  /** Whether this is a name of one part, which may therefore be an alias. */
  public boolean isSimpleName() {
    return form == Form.NAME && span.to() - span.from() == 1;
  }

  /** Whether this is one of MySQL's variables. */
  public boolean isVariable() {
    return form == Form.OPAQUE && span.first().type() == Token.Type.VARIABLE;
  }

  /** The folded name of the table before a column's name; empty if there is none. */
  public String qualifier() {
    return isSimpleName() ? "" : span.tokens().get(span.to() - 3).folded();
  }

  /** Whether this is a function or an operator of JSON, which fails on other text. */
  public boolean readsJson() {
    return form == Form.FUNCTION
        ? name.startsWith("JSON")
        : form == Form.OPERATOR && name.startsWith("->");
  }

  /** Whether this is a whole number in digits, as a position in ORDER BY is. */
  public boolean isDigits() {
    return form == Form.NUMBER && name.chars().allMatch(Character::isDigit);
  }

  /** A copy in which each leaf that {@code results} knows stands for that expression. */
  public Expr withAliases(Function<Expr, Optional<Expr>> results) {
    return mapLeaves(
        leaf ->
            results
                .apply(leaf)
                .map(result -> new Expr(Form.ALIAS, leaf.name, leaf.span, List.of(result)))
                .orElse(leaf));
  }

  /** A copy in which the operands of each subquery are the columns around it that it reads. */
  public Expr withOuterReferences(Function<Span, List<Expr>> references) {
    return mapLeaves(
        leaf -> {
          List<Expr> outer =
              leaf.span.subqueries().stream()
                  .flatMap(subquery -> references.apply(subquery).stream())
                  .toList();
          return outer.isEmpty() || leaf.hasWindow
              ? leaf
              : new Expr(leaf.form, leaf.name, leaf.span, outer);
        });
  }

  private Expr mapLeaves(UnaryOperator<Expr> change) {
    if (operands.isEmpty()) {
      return change.apply(this);
    }
    List<Expr> changed = operands.stream().map(operand -> operand.mapLeaves(change)).toList();
    return changed.equals(operands) ? this : new Expr(form, name, span, changed, over);
  }

  /** An aggregate as the call of a window function, which has the same arguments. */
  public Expr asWindow() {
    WindowSpec window = new WindowSpec(span, null, List.of(), List.of(), null);
    return new Expr(
        Form.WINDOW, name, span, operands, new Over(window, Map.of(), null, null, List.of()));
  }

  /** The DISTINCT, ORDER BY and SEPARATOR of an aggregate. */
  public Over modifiers() {
    Cursor cursor = new Cursor(span.tokens(), span.from() + 1);
    return new WindowCallParser(cursor, new ExpressionParser(cursor))
        .modifiers(name, asWindow().over().window());
  }

  /** This expression and all within it, outermost first. */
  public Stream<Expr> parts() {
    List<Expr> parts = new ArrayList<>();
    Deque<Expr> pending = new ArrayDeque<>(List.of(this));
    while (!pending.isEmpty()) {
      Expr next = pending.pop();
      parts.add(next);
      for (int i = next.operands.size() - 1; i >= 0; i--) {
        pending.push(next.operand(i));
      }
    }
    return parts.stream();
  }

  /** The text for the backend. */
  public Sql sql() {
    return sql(part -> null);
  }

  /** The text for the backend, with each part that {@code replacement} knows replaced. */
  public Sql sql(Function<Expr, @Nullable Sql> replacement) {
    Sql replaced = replacement.apply(this);
    if (replaced != null) {
      return replaced;
    } else if (form == Form.ALIAS) {
      return Sql.concat("(", operand(0).sql(replacement), ")");
    }
    List<Span> placeholders = new ArrayList<>();
    List<Sql> fillings = new ArrayList<>();
    for (Expr operand : operands) {
      placeholders.add(operand.span);
      fillings.add(operand.sql(replacement));
    }
    return span.replace(placeholders, fillings);
  }

  @Override
  public String toString() {
    return span.excerpt();
  }

  /** Reads the expressions, with commas between them, with which a span starts. */
  public static List<Expr> parseList(Span span) {
    Cursor cursor = new Cursor(span.tokens(), span.from());
    return cursor.list(new ExpressionParser(cursor)::expression);
  }
}
