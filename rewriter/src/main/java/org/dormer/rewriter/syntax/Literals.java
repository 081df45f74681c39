package org.dormer.rewriter.syntax;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.dormer.rewriter.backend.Sql;

/**
 * The literals that one plan can serve for: those that a condition compares with, and the counts of
 * LIMIT. The binder sees them as further parameters, so no plan can depend on their values, and the
 * backend gets them back as they were written.
 */
public final class Literals {

  private static final int MAX_LENGTH = 16 << 10;

  /** The most that a number among them has. */
  public static final int MAX_DIGITS = 18;

  private static final Set<String> BEFORE_OPERAND =
      Grammar.words("= == <> != < <= > >= <=> + - * / % LIKE BETWEEN AND");
  private static final Set<String> CONDITIONS = Grammar.words("WHERE ON HAVING");
  private static final Set<String> OTHER_CLAUSES =
      Grammar.words("GROUP ORDER QUALIFY WINDOW OVER UNION INTERSECT EXCEPT SET UPDATE");

  /** Where a token stands. The text of results makes their labels, so it must stay as it is. */
  private enum Place {
    RESULTS,
    WITHIN_RESULTS,
    CONDITION,
    LIST,
    LIMIT,
    OTHER
  }

  private final int parameterCount;
  private final List<Token> lifted = new ArrayList<>();
  private final List<Object> shape = new ArrayList<>();

  public Literals(Tokens tokens) {
    String code = tokens.code();
    parameterCount = tokens.parameterCount();
    // With a backslash, the session's settings decide where a string ends.
    if (isWorthKeeping(code)
        && code.indexOf('\\') < 0
        && !tokens.get(0).isAny(CommandParser.EXPLAIN)) {
      find(tokens);
    }
    int copied = 0;
    for (Token literal : lifted) {
      shape.add(code.substring(copied, literal.start()));
      shape.add(literal.type() == Token.Type.STRING ? -1 : scale(literal.text()));
      copied = literal.end();
    }
    shape.add(code.substring(copied));
  }

  private void find(Tokens tokens) {
    Deque<Place> enclosing = new ArrayDeque<>();
    Place place = Place.OTHER;
    for (int i = 0; i < tokens.all().to(); i++) {
      Token token = tokens.get(i);
      if (token.is("(")) {
        enclosing.push(place);
        place = inside(place, tokens.get(i - 1));
      } else if (token.is(")")) {
        place = enclosing.isEmpty() ? place : enclosing.pop();
      } else if (token.type() == Token.Type.WORD) {
        place = after(place, tokens, i);
      } else if (isPlain(token) && isOperand(place, tokens, i)) {
        lifted.add(token);
      }
    }
  }

  private static Place inside(Place outside, Token before) {
    return switch (outside) {
      case RESULTS, WITHIN_RESULTS -> Place.WITHIN_RESULTS;
      case CONDITION, LIST ->
          before.is("IN") ? Place.LIST : before.is("OVER") ? Place.OTHER : Place.CONDITION;
      case LIMIT, OTHER -> Place.OTHER;
    };
  }

  private static Place after(Place place, Tokens tokens, int index) {
    Token word = tokens.get(index);
    Token next = tokens.get(index + 1);
    if (place == Place.WITHIN_RESULTS) {
      return place;
    } else if (word.is("SELECT") || word.is("RETURNING")) {
      return Place.RESULTS;
    } else if (word.is("FROM")) {
      boolean modifier =
          tokens.get(index - 1).is("DISTINCT") || next.is("FIRST") || next.is("LAST");
      return modifier ? place : Place.OTHER;
    } else if (place == Place.RESULTS) {
      return place;
    } else if (word.isAny(CONDITIONS)) {
      return Place.CONDITION;
    }
    return word.is("LIMIT") ? Place.LIMIT : word.isAny(OTHER_CLAUSES) ? Place.OTHER : place;
  }

  private static boolean isPlain(Token token) {
    String text = token.text();
    return token.type() == Token.Type.STRING
        ? text.charAt(0) == '\''
        : token.type() == Token.Type.NUMBER
            && text.length() <= MAX_DIGITS
            && text.indexOf('e') < 0
            && text.indexOf('E') < 0
            && !text.endsWith(".");
  }

  private static boolean isOperand(Place place, Tokens tokens, int index) {
    Token token = tokens.get(index);
    Token before = tokens.get(index - 1);
    Token next = tokens.get(index + 1);
    // Strings side by side are one string, and SQLite takes one before a dot for a name.
    if (next.type() == Token.Type.STRING || next.text().startsWith("\"") || next.is(".")) {
      return false;
    }
    return switch (place) {
      case CONDITION -> before.isAny(BEFORE_OPERAND);
      case LIST -> before.isAny(BEFORE_OPERAND) || before.is("(") || before.is(",");
      case LIMIT -> token.type() == Token.Type.NUMBER && scale(token.text()) == 0;
      case RESULTS, WITHIN_RESULTS, OTHER -> false;
    };
  }

  private static int scale(String number) {
    int point = number.indexOf('.');
    return point < 0 ? 0 : number.length() - point - 1;
  }

  /**
   * The digits after the point, if a parameter stands for a number. All that share a shape agree.
   */
  public static OptionalInt scale(Expr parameter) {
    String written = parameter.span().text();
    return written.matches("[\\d.]+") ? OptionalInt.of(scale(written)) : OptionalInt.empty();
  }

  /** A very long statement takes much memory, and seldom comes again. */
  public static boolean isWorthKeeping(String sql) {
    return sql.length() <= MAX_LENGTH;
  }

  /** Equal for statements that differ in these literals alone. */
  public Object shape() {
    return shape;
  }

  /** Turns these literals, among other tokens of the same statement, into parameters. */
  public Tokens liftFrom(Tokens tokens) {
    for (int i = 0, next = 0; next < lifted.size(); i++) {
      if (tokens.get(i).start() == lifted.get(next).start()) {
        tokens.makeParameter(i, parameterCount + ++next);
      }
    }
    return tokens;
  }

  /** The literal that an argument stands for. */
  public Optional<String> text(Sql.Argument argument) {
    return argument instanceof Sql.Parameter parameter && parameter.number() > parameterCount
        ? Optional.of(lifted.get(parameter.number() - parameterCount - 1).text())
        : Optional.empty();
  }

  /** The text with the literals in place of their parameters. */
  public Sql restore(Sql sql, Grammar grammar) {
    if (lifted.isEmpty() || sql.arguments().stream().allMatch(mark -> text(mark).isEmpty())) {
      return sql;
    }
    StringBuilder restored = new StringBuilder();
    List<Sql.Argument> kept = new ArrayList<>();
    Lexer lexer = new Lexer(sql.text(), grammar);
    int copied = 0;
    for (Sql.Argument argument : sql.arguments()) {
      for (Token.Type type = lexer.next(); type != Token.Type.PARAMETER; type = lexer.next()) {
        if (type == Token.Type.END) {
          throw new IllegalStateException("A query of Dormer's has more arguments than marks.");
        }
      }
      Optional<String> literal = text(argument);
      if (literal.isPresent()) {
        restored.append(sql.text(), copied, lexer.start()).append(literal.get());
        copied = lexer.end();
      } else {
        kept.add(argument);
      }
    }
    return new Sql(restored.append(sql.text(), copied, sql.text().length()).toString(), kept);
  }
}
