package org.dormer.rewriter.syntax;

import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import org.dormer.rewriter.syntax.Grammar.Trait;

/**
 * Finds the literals and comments that a {@link StatementTemplate} may leave out. The text of a
 * select list makes its labels, so nothing is taken from within one of its expressions.
 */
final class LiteralSites {
  private static final Set<String> BEFORE_OPERAND =
      Grammar.words("= == <> != < <= > >= <=> + - * / % LIKE BETWEEN AND");
  private static final Set<String> BEFORE_RESULT = Grammar.words("SELECT DISTINCT ALL ,");
  private static final Set<String> AFTER_RESULT = Grammar.words(", FROM");
  private static final Set<String> CONDITIONS = Grammar.words("WHERE ON HAVING");
  private static final Set<String> OTHER_CLAUSES =
      Grammar.words("GROUP ORDER QUALIFY WINDOW OVER UNION INTERSECT EXCEPT SET UPDATE");

  /** Databases cut longer labels short. */
  private static final int MAX_LABEL_LENGTH = 64;

  private enum Place {
    SELECT_LIST,
    WITHIN_SELECT_LIST,
    CONDITION,
    IN_LIST,
    LIMIT,
    OTHER
  }

  private final Tokens tokens;

  /** For each token, the place of the white space before it. */
  private final Place[] places;

  /** Whether the outermost select list gives the columns of a result, all by itself. */
  private final boolean isOneSelect;

  LiteralSites(Tokens tokens) {
    this.tokens = tokens;
    places = new Place[tokens.all().to()];
    Deque<Place> enclosing = new ArrayDeque<>();
    Place place = Place.OTHER;
    boolean compound = false;
    for (int i = 0; i < places.length; i++) {
      places[i] = place;
      Token token = tokens.get(i);
      if (token.is("(")) {
        enclosing.push(place);
        place = inside(place, tokens.get(i - 1));
      } else if (token.is(")")) {
        place = enclosing.isEmpty() ? place : enclosing.pop();
      } else if (token.type() == Token.Type.WORD) {
        place = after(place, i);
        compound |= enclosing.isEmpty() && token.isAny(Keywords.SET_OPERATORS);
      }
    }
    isOneSelect = !compound && Command.returnsRows(tokens);
  }

  private static Place inside(Place outside, Token before) {
    return switch (outside) {
      case SELECT_LIST, WITHIN_SELECT_LIST -> Place.WITHIN_SELECT_LIST;
      case CONDITION, IN_LIST ->
          before.is("IN") ? Place.IN_LIST : before.is("OVER") ? Place.OTHER : Place.CONDITION;
      case LIMIT, OTHER -> Place.OTHER;
    };
  }

  private Place after(Place place, int index) {
    Token word = tokens.get(index);
    Token next = tokens.get(index + 1);
    if (place == Place.WITHIN_SELECT_LIST) {
      return place;
    } else if (word.is("SELECT") || word.is("RETURNING")) {
      return Place.SELECT_LIST;
    } else if (word.is("FROM")) {
      boolean modifier =
          tokens.get(index - 1).is("DISTINCT") || next.is("FIRST") || next.is("LAST");
      return modifier ? place : Place.OTHER;
    } else if (place == Place.SELECT_LIST) {
      return place;
    } else if (word.isAny(CONDITIONS)) {
      return Place.CONDITION;
    }
    return word.is("LIMIT") ? Place.LIMIT : word.isAny(OTHER_CLAUSES) ? Place.OTHER : place;
  }

  /** Whether a comment before this token is sure to be part of no label. */
  boolean isOutsideLabels(int index) {
    return switch (places[index]) {
      case SELECT_LIST -> startsResult(index);
      case WITHIN_SELECT_LIST -> false;
      case CONDITION, IN_LIST, LIMIT, OTHER -> true;
    };
  }

  private boolean startsResult(int index) {
    Token before = tokens.get(index - 1);
    boolean quantifier = before.is("DISTINCT") || before.is("ALL");
    return before.isAny(BEFORE_RESULT) && (!quantifier || tokens.get(index - 2).is("SELECT"));
  }

  /** Whether this is a literal that a condition compares with, or a count of LIMIT. */
  boolean isOperand(int index) {
    Token token = tokens.get(index);
    Token before = tokens.get(index - 1);
    return isPlainLiteral(index)
        && switch (places[index]) {
          case CONDITION -> before.isAny(BEFORE_OPERAND);
          case IN_LIST -> before.isAny(BEFORE_OPERAND) || before.is("(") || before.is(",");
          case LIMIT -> token.type() == Token.Type.NUMBER && token.text().indexOf('.') < 0;
          case SELECT_LIST, WITHIN_SELECT_LIST, OTHER -> false;
        };
  }

  /** Whether this is a literal that is a whole column of the result, with an alias of its own. */
  boolean isAliasedResult(int index) {
    Grammar grammar = tokens.grammar();
    boolean explicit = tokens.get(index + 1).is("AS");
    int at = index + (explicit ? 2 : 1);
    Token alias = tokens.get(at);
    // 1 DAY may be an interval, and 1 ISNULL a test.
    return mayBeResult(index)
        && alias.isName()
        && (explicit
            || !(grammar.has(Trait.STANDARD_PHRASES) || alias.isAny(grammar.infix().keySet())))
        && tokens.get(at + 1).isAny(AFTER_RESULT)
        && !isNamedElsewhere(alias.folded(), at);
  }

  /** The same without an alias, if it is known how the backend labels it. */
  boolean isUnaliasedResult(int index) {
    Token literal = tokens.get(index);
    Token next = tokens.get(index + 1);
    Grammar grammar = tokens.grammar();
    if (!mayBeResult(index)
        || !next.isAny(AFTER_RESULT)
        || !(grammar.has(Trait.TEXT_LABELS) || grammar.has(Trait.VALUE_LABELS))) {
      return false;
    }
    String label = label(index);
    // MySQL trims a label, and SQLite may add the comment that follows.
    return !label.isEmpty()
        && label.length() <= MAX_LABEL_LENGTH
        && label.equals(label.strip())
        && tokens.code().substring(literal.end(), next.start()).isBlank()
        && !isNamedElsewhere(grammar.fold(label), index);
  }

  /** Of a literal that {@link #isUnaliasedResult}. */
  String label(int index) {
    Token literal = tokens.get(index);
    return literal.type() == Token.Type.STRING && tokens.grammar().has(Trait.VALUE_LABELS)
        ? literal.unquoted()
        : literal.text();
  }

  /** Any other spelling of a literal may have a type that {@link LiteralType#exact} misses. */
  private boolean mayBeResult(int index) {
    String text = tokens.get(index).text();
    return isOneSelect
        && places[index] == Place.SELECT_LIST
        && tokens.depth(index) == 0
        && startsResult(index)
        && isPlainLiteral(index)
        && (tokens.get(index).type() == Token.Type.STRING
            ? text.chars().allMatch(each -> each >= ' ' && each <= '~' && each != '\\')
            : new BigDecimal(text).toPlainString().equals(text));
  }

  /** Another clause may refer to a result by its label. */
  private boolean isNamedElsewhere(String folded, int except) {
    for (int i = 0; i < places.length; i++) {
      if (i != except && tokens.get(i).isName() && tokens.get(i).folded().equals(folded)) {
        return true;
      }
    }
    return false;
  }

  private boolean isPlainLiteral(int index) {
    Token token = tokens.get(index);
    Token next = tokens.get(index + 1);
    String text = token.text();
    // Strings side by side are one string, SQLite takes one before a dot for a name, and digits
    // after a question mark for its number.
    if (next.type() == Token.Type.STRING
        || next.type() == Token.Type.NUMBER
        || next.text().startsWith("\"")
        || next.is(".")) {
      return false;
    }
    return token.type() == Token.Type.STRING
        ? text.charAt(0) == '\''
        : token.type() == Token.Type.NUMBER
            && text.length() <= LiteralType.MAX_DIGITS
            && text.indexOf('e') < 0
            && text.indexOf('E') < 0
            && !text.endsWith(".");
  }
}
