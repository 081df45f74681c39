package org.dormer.rewriter.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Finds windows by their tokens alone, in a statement of any kind. {@code over} and {@code window}
 * are legal names on old engines, so only what no such engine accepts counts.
 */
public final class WindowSites {
  private static final Set<String> MODIFIERS = Grammar.words("IGNORE RESPECT FROM");
  private static final Set<String> MODIFIED = Grammar.words("NULLS FIRST LAST");

  /** What can follow a result or a table that is merely called {@code over}. */
  static final Set<String> AFTER_ALIAS =
      Grammar.words("FOR LOCK PROCEDURE USE FORCE IGNORE INDEXED RETURNING WITH");

  /** As many tokens as follow the first of {@code WINDOW w AS (SELECT}. */
  private static final int LOOKAHEAD = 4;

  private WindowSites() {}

  /**
   * A quick test, in constant memory, that lets nearly every other statement by before it is cut
   * into tokens. It sees only a few tokens at a time, and errs toward a closer look.
   *
   * @param orWith whether a WITH clause counts too
   */
  public static boolean mayOccur(String sql, Grammar grammar, boolean orWith) {
    if (!mentions(sql, "OVER") && !mentions(sql, "WINDOW") && !(orWith && mentions(sql, "WITH"))) {
      return false;
    }
    Lexer lexer = new Lexer(sql, grammar);
    boolean afterCall = false;
    while (lexer.next() != Token.Type.END) {
      if ((afterCall && lexer.isWord("OVER") && isOver(lexer.preview(LOOKAHEAD), 0))
          || (lexer.isWord("WINDOW") && isWindowClause(lexer.preview(LOOKAHEAD), 0))
          || (orWith && lexer.isWord("WITH") && WithClause.mayStart(lexer.preview(LOOKAHEAD)))) {
        return true;
      }
      afterCall =
          lexer.isSymbol(')')
              || lexer.isWord("NULLS")
              || lexer.isWord("FIRST")
              || lexer.isWord("LAST");
    }
    return false;
  }

  /** Whether a word, given in upper case, stands anywhere in a text, in any case. */
  public static boolean mentions(String sql, String word) {
    char first = word.charAt(0);
    char lower = Character.toLowerCase(first);
    for (int i = 0; i <= sql.length() - word.length(); i++) {
      char next = sql.charAt(i);
      if ((next == first || next == lower) && sql.regionMatches(true, i, word, 0, word.length())) {
        return true;
      }
    }
    return false;
  }

  /** The first window function or WINDOW clause in a span. */
  public static Optional<Span> first(Span span) {
    Tokens tokens = span.tokens();
    for (int i = span.from(); i < span.to(); i++) {
      if (isWindowClause(tokens, i)) {
        return Optional.of(tokens.at(i));
      } else if (callBefore(tokens, i) >= 0) {
        return Optional.of(tokens.at(callBefore(tokens, i)));
      }
    }
    return Optional.empty();
  }

  static Optional<Span> firstOutsideSubqueries(Span span) {
    Span rest = span;
    for (Span subquery : span.subqueries()) {
      Optional<Span> site = first(rest.before(subquery));
      if (site.isPresent()) {
        return site;
      }
      rest = rest.after(subquery);
    }
    return first(rest);
  }

  /** Whether a span holds a WITH clause, however deep. */
  public static boolean hasWith(Span span) {
    return IntStream.range(span.from(), span.to())
        .anyMatch(index -> WithClause.startsAt(span.tokens(), index));
  }

  /** Every window function of a statement, however deep. */
  public static List<Expr> calls(Tokens tokens) {
    return IntStream.range(0, tokens.all().to())
        .map(index -> callBefore(tokens, index))
        .filter(name -> name >= 0)
        .mapToObj(name -> new ExpressionParser(new Cursor(tokens, name)).primary())
        .toList();
  }

  /** Every window that a WINDOW clause of a statement defines. */
  public static List<WindowSpec> definitions(Tokens tokens) {
    List<WindowSpec> specs = new ArrayList<>();
    for (int i = 0; i < tokens.all().to(); i++) {
      if (isWindowClause(tokens, i)) {
        Cursor cursor = new Cursor(tokens, i + 1);
        specs.addAll(new WindowParser(cursor, new ExpressionParser(cursor)).definitions().values());
      }
    }
    return specs;
  }

  static boolean isWindowClause(Tokens tokens, int index) {
    return tokens.get(index).is("WINDOW")
        && tokens.get(index + 1).isName()
        && tokens.get(index + 2).is("AS")
        && tokens.get(index + 3).is("(")
        && !tokens.get(index + 4).isAny(Keywords.QUERY_STARTS);
  }

  /** Whether this is an OVER with a window after it. */
  static boolean isOver(Tokens tokens, int index) {
    if (!tokens.get(index).is("OVER")) {
      return false;
    }
    Token next = tokens.get(index + 1);
    if (next.is("(")) {
      return !tokens.get(index + 2).isAny(Keywords.QUERY_STARTS);
    }
    return next.isName()
        && !next.isAny(Keywords.RESERVED)
        && !next.isAny(Keywords.JOINS)
        && !next.isAny(AFTER_ALIAS);
  }

  /** The index of the function's name, if the token at {@code over} makes it a window; else -1. */
  private static int callBefore(Tokens tokens, int over) {
    if (!isOver(tokens, over)) {
      return -1;
    }
    int last = over - 1;
    while (true) {
      int name = tokens.get(last).is(")") ? tokens.partner(last) - 1 : -1;
      if (tokens.get(last).isAny(MODIFIED) && tokens.get(last - 1).isAny(MODIFIERS)) {
        last -= 2;
      } else if (tokens.get(name).is("FILTER") && tokens.get(name + 2).is("WHERE")) {
        last = name - 1;
      } else if (tokens.get(name).is("GROUP") && tokens.get(name - 1).is("WITHIN")) {
        last = name - 2;
      } else {
        return tokens.get(name).isName() && !tokens.get(name).isAny(Keywords.RESERVED) ? name : -1;
      }
    }
  }
}
