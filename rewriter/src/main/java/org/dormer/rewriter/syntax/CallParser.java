package org.dormer.rewriter.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.dormer.rewriter.syntax.Expr.Form;

/** Reads the arguments of a function, and the OVER clause that may follow them. */
final class CallParser {
  /** Functions whose first argument is a keyword. */
  private static final Set<String> KEYWORD_FIRST =
      Grammar.words("EXTRACT TIMESTAMPDIFF TIMESTAMPADD GET_FORMAT");

  /** On H2 and HSQLDB, these may have one of {@link #UNITS} as their first argument. */
  private static final Set<String> UNIT_FIRST = Grammar.words("DATEADD DATEDIFF DATE_TRUNC");

  private static final Set<String> UNITS =
      Grammar.words(
          """
          MILLENNIUM CENTURY DECADE YEAR QUARTER MONTH WEEK ISO_WEEK DAY HOUR MINUTE SECOND MILLISECOND
          MICROSECOND NANOSECOND YY YYYY MM WK WW DD HH MI SS MS MCS NS
          """);

  /** Words that may stand before an argument. */
  private static final Set<String> LEAD_INS = Grammar.words("BOTH LEADING TRAILING FROM");

  private static final Set<String> SEPARATORS = Grammar.words(", FROM FOR IN");

  private final Cursor cursor;
  private final ExpressionParser expressions;

  CallParser(Cursor cursor, ExpressionParser expressions) {
    this.cursor = cursor;
    this.expressions = expressions;
  }

  /** Reads from the opening parenthesis on. */
  Expr call(String name, int start) {
    int open = cursor.index();
    cursor.skip();
    boolean windowed = skipToOver();
    cursor.moveTo(open);
    if (windowed) {
      return new WindowCallParser(cursor, expressions).call(name, start);
    }
    List<Expr> arguments = arguments(name);
    if (name.equals("MATCH") && cursor.accept("AGAINST")) {
      cursor.skip();
      return new Expr(Form.OPAQUE, name, cursor.since(start), List.of());
    }
    // With two arguments or more, SQLite's MIN and MAX are ordinary functions.
    boolean extreme = name.equals("MIN") || name.equals("MAX");
    boolean aggregate = Keywords.AGGREGATES.contains(name) && !(extreme && arguments.size() > 1);
    if (cursor.at("FILTER", "(", "WHERE")) {
      cursor.take();
      cursor.skip();
      aggregate = true;
    }
    return new Expr(
        aggregate ? Form.AGGREGATE : Form.FUNCTION, name, cursor.since(start), arguments);
  }

  private boolean skipToOver() {
    while (true) {
      if (cursor.accept("FILTER") || cursor.accept("WITHIN", "GROUP")) {
        cursor.skip();
      } else if (!(cursor.accept("FROM", "FIRST")
          || cursor.accept("FROM", "LAST")
          || cursor.accept("RESPECT", "NULLS")
          || cursor.accept("IGNORE", "NULLS"))) {
        return WindowSites.isOver(cursor.tokens(), cursor.index());
      }
    }
  }

  private boolean startsWithUnit(String function) {
    return cursor.grammar().has(Grammar.Trait.STANDARD_PHRASES)
        && UNIT_FIRST.contains(function)
        && cursor.peek().isAny(UNITS)
        && cursor.peek(1).is(",");
  }

  /** Finds the arguments that are expressions, and steps over types, units and other syntax. */
  private List<Expr> arguments(String function) {
    int close = cursor.tokens().partner(cursor.index());
    cursor.take();
    if ((KEYWORD_FIRST.contains(function) || startsWithUnit(function))
        && cursor.index() + 1 < close) {
      cursor.moveTo(cursor.index() + 2);
    }
    while (cursor.accept("DISTINCT")
        || cursor.accept("ALL")
        || (function.equals("TRIM")
            && cursor.peek().isAny(LEAD_INS)
            && cursor.accept(cursor.peek().text()))) {
      // These belong to the function, not to its first argument.
    }
    List<Expr> arguments = new ArrayList<>();
    boolean more = cursor.index() < close && !cursor.at("*");
    while (more) {
      arguments.add(
          function.equals("POSITION") ? expressions.tighterThan("IN") : expressions.expression());
      more = cursor.peek().isAny(SEPARATORS) && !function.equals("CONVERT");
      if (more) {
        cursor.take();
      }
    }
    Optional<Span> stray =
        WindowSites.firstOutsideSubqueries(new Span(cursor.tokens(), cursor.index(), close));
    if (stray.isPresent()) {
      throw stray
          .get()
          .error(
              Problem.MISPLACED_WINDOW,
              "A window function cannot stand at this place in " + function);
    }
    cursor.moveTo(close + 1);
    return arguments;
  }
}
