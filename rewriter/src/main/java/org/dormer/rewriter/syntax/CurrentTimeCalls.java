package org.dormer.rewriter.syntax;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.dormer.rewriter.backend.Sql;

/** The places where SQLite's text reads the clock. */
public final class CurrentTimeCalls {
  /** The places, from 0, of each function's time values. A last one that is left out means now. */
  private static final Map<String, Set<Integer>> FUNCTIONS =
      Map.of(
          "DATE", Set.of(0),
          "TIME", Set.of(0),
          "DATETIME", Set.of(0),
          "JULIANDAY", Set.of(0),
          "UNIXEPOCH", Set.of(0),
          "STRFTIME", Set.of(1),
          "TIMEDIFF", Set.of(0, 1));

  private static final Map<String, String> KEYWORDS =
      Map.of("CURRENT_DATE", "date", "CURRENT_TIME", "time", "CURRENT_TIMESTAMP", "datetime");

  private static final Set<String> CHOOSING = Grammar.words("COALESCE IFNULL");
  private static final Set<String> BEFORE_NAMES = Grammar.words("FROM WITH USING SET");
  private static final Set<String> BEFORE_EXPRESSIONS = Grammar.words("SELECT WHERE ON HAVING");
  private static final Set<String> BEFORE_OPERAND =
      Grammar.words(
          "SELECT DISTINCT WHERE ON HAVING AND OR NOT IS BETWEEN CASE WHEN THEN ELSE = == <> != < <= > >= || + -");
  private static final Set<String> AFTER_RESULTS =
      Grammar.words("FROM WHERE GROUP ORDER LIMIT UNION INTERSECT EXCEPT");
  private static final Set<String> POSTFIXES = Grammar.words("END ISNULL NOTNULL");
  private static final Set<String> INFIXES =
      Grammar.words("AND OR NOT IS IN FROM LIKE GLOB MATCH REGEXP ESCAPE COLLATE OVER");

  /** The statement, or a pair of parentheses within it. */
  private static final class Level {
    final String function;
    final boolean choosesTime;
    boolean hasExpressions;
    int argument;

    /** Within a select list whose labels count, the first edit of the current result; else -1. */
    int firstEdit = -1;

    /** Where the text of the current result starts; -1 before its first token. */
    int start = -1;

    /** Whether the last token would be an alias if the result ended with it. */
    boolean aliased;

    Level(String function, boolean choosesTime, boolean hasExpressions) {
      this.function = function;
      this.choosesTime = choosesTime;
      this.hasExpressions = hasExpressions;
    }

    boolean takesTime(int place) {
      return choosesTime || FUNCTIONS.getOrDefault(function, Set.of()).contains(place);
    }
  }

  private final String sql;
  private final Lexer lexer;
  private final String time;
  private final List<Sql.Edit> edits = new ArrayList<>();
  private final Deque<Level> enclosing = new ArrayDeque<>();
  private Level level = new Level("", false, false);
  private boolean creates;

  /** The last token in upper case, if it was a word or a symbol. */
  private String before = "";

  private int endOfBefore;
  private boolean afterOperand;

  private CurrentTimeCalls(String sql, Grammar grammar, String time) {
    this.sql = sql;
    this.lexer = new Lexer(sql, grammar);
    this.time = time;
  }

  public static boolean mayOccurIn(Span statement) {
    return statement.calls(FUNCTIONS::containsKey)
        || statement.stream().anyMatch(token -> token.isAny(KEYWORDS.keySet()));
  }

  /**
   * The text with a literal for the current time. A result that is named by its text gets that as
   * an alias wherever the name can be seen.
   */
  public static Sql replace(Sql sql, Grammar grammar, String time) {
    return sql.edit(new CurrentTimeCalls(sql.text(), grammar, time).find());
  }

  private void edit(int start, int end, String text) {
    edits.add(new Sql.Edit(start, end, Sql.of(text)));
  }

  private List<Sql.Edit> find() {
    for (Token.Type type = lexer.next(); type != Token.Type.END; type = lexer.next()) {
      boolean plain = type == Token.Type.WORD || type == Token.Type.SYMBOL;
      String token = plain ? Token.fold(lexer.text()) : "";
      if (level.start < 0 && !token.equals("DISTINCT") && !token.equals("ALL")) {
        level.start = lexer.start();
      }
      if (token.equals("(")) {
        open();
      } else if (token.equals(")")) {
        close();
      } else if (token.equals(",")) {
        level.argument++;
        endResult();
      } else if (KEYWORDS.containsKey(token) && startsOperand()) {
        level.aliased = false;
        edit(lexer.start(), lexer.end(), KEYWORDS.get(token) + "(" + time + ")");
      } else if (type == Token.Type.STRING && startsArgument() && isInTime() && isWholeNow()) {
        edit(lexer.start(), lexer.end(), time);
      } else {
        followClauses(token, type);
      }
      before = token;
      endOfBefore = lexer.end();
      afterOperand = type == Token.Type.SYMBOL ? token.equals(")") : !INFIXES.contains(token);
    }
    endResult();
    return edits;
  }

  private void open() {
    level.aliased = false;
    enclosing.push(level);
    level = new Level(before, CHOOSING.contains(before) && isInTime(), level.hasExpressions);
  }

  private void close() {
    int given = before.equals("(") ? 0 : level.argument + 1;
    if (!level.choosesTime && level.takesTime(given)) {
      edit(lexer.start(), lexer.start(), given == 0 ? time : ", " + time);
    }
    endResult();
    level = enclosing.isEmpty() ? level : enclosing.pop();
  }

  private void followClauses(String token, Token.Type type) {
    creates |= token.equals("CREATE");
    level.hasExpressions =
        BEFORE_EXPRESSIONS.contains(token)
            || (level.hasExpressions && !BEFORE_NAMES.contains(token));
    if (token.equals("SELECT") && (creates || !enclosing.isEmpty())) {
      startResult();
    } else if (AFTER_RESULTS.contains(token) && !before.equals("DISTINCT")) {
      endResult();
      level.firstEdit = -1;
    } else {
      boolean name =
          type == Token.Type.NAME
              || type == Token.Type.STRING
              || (type == Token.Type.WORD && !POSTFIXES.contains(token));
      level.aliased = before.equals("AS") || (name && afterOperand);
    }
  }

  private void endResult() {
    if (level.firstEdit >= 0) {
      if (!level.aliased && level.firstEdit < edits.size()) {
        String label = sql.substring(level.start, endOfBefore).replace("\"", "\"\"");
        edit(endOfBefore, endOfBefore, " AS \"" + label + '"');
      }
      startResult();
    }
  }

  private void startResult() {
    level.firstEdit = edits.size();
    level.start = -1;
    level.aliased = false;
  }

  /** Elsewhere, CURRENT_DATE and its kin are legal names. */
  private boolean startsOperand() {
    return BEFORE_OPERAND.contains(before) || (startsArgument() && level.hasExpressions);
  }

  private boolean startsArgument() {
    return before.equals("(") || before.equals(",");
  }

  private boolean isInTime() {
    return level.takesTime(level.argument);
  }

  private boolean isWholeNow() {
    Lexer ahead = lexer.fork();
    ahead.next();
    return lexer.text().equalsIgnoreCase("'now'") && (ahead.isSymbol(',') || ahead.isSymbol(')'));
  }
}
