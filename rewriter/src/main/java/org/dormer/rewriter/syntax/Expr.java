package org.dormer.rewriter.syntax;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.dormer.rewriter.backend.Sql;
import org.jspecify.annotations.Nullable;

/**
 * An expression: a span of the user's text, and the operands found within it. Whatever lies between
 * the operands is never interpreted, so a backend gets it back as it was written.
 */
public final class Expr {
  /** How deeply expressions may nest. */
  public static final int MAX_DEPTH = 500;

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

  /**
   * What makes a call a window function.
   *
   * @param separator the string after SEPARATOR
   */
  public record Over(WindowSpec window, @Nullable Expr filter, @Nullable Expr separator) {}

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
    if (test.test(this)) {
      return Optional.of(this);
    }
    for (Expr operand : operands) {
      Optional<Expr> found = operand.find(test);
      if (found.isPresent()) {
        return found;
      }
    }
    return Optional.empty();
  }

  public boolean contains(Form wanted) {
    return find(part -> part.form == wanted).isPresent();
  }

  /** This expression without the parentheses and aliases around it. */
  public Expr bare() {
    return form == Form.PARENTHESES || form == Form.ALIAS ? operand(0).bare() : this;
  }

  /** Whether this is a name of one part, which may therefore be an alias. */
  public boolean isSimpleName() {
    return form == Form.NAME && span.to() - span.from() == 1;
  }

  /** Whether this is a whole number in digits, as a position in ORDER BY is. */
  public boolean isDigits() {
    return form == Form.NUMBER && name.chars().allMatch(Character::isDigit);
  }

  /** A copy in which each leaf that {@code results} knows stands for that expression. */
  public Expr withAliases(Function<Expr, Optional<Expr>> results) {
    if (operands.isEmpty()) {
      return results
          .apply(this)
          .map(result -> new Expr(Form.ALIAS, name, span, List.of(result)))
          .orElse(this);
    }
    List<Expr> resolved = operands.stream().map(operand -> operand.withAliases(results)).toList();
    return resolved.equals(operands) ? this : new Expr(form, name, span, resolved, over);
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
    List<Span> holes = new ArrayList<>();
    List<Sql> fillings = new ArrayList<>();
    for (Expr operand : operands) {
      holes.add(operand.span);
      fillings.add(operand.sql(replacement));
    }
    return span.replace(holes, fillings);
  }

  @Override
  public String toString() {
    return span.excerpt();
  }
}
