package org.dormer.rewriter.syntax;

import java.util.Set;

/**
 * Follows the BEGIN and END of a trigger or a stored program, within which a semicolon does not end
 * the statement. Both words may also name a column, and END closes a CASE.
 */
final class CompoundStatementTracker {
  private static final Set<String> PROGRAMS = Grammar.words("TRIGGER PROCEDURE FUNCTION EVENT");
  private static final Set<String> OTHER_OBJECTS = Grammar.words("TABLE VIEW INDEX ( AS");
  private static final Set<String> BEFORE_COLUMNS =
      Grammar.words(
          "SELECT DISTINCT SET WHERE BY OF ON AND OR NOT WHEN CASE BETWEEN INTO DECLARE RETURN");
  private static final Set<String> BEFORE_BLOCKS = Grammar.words("; : )");
  private static final Set<String> BEFORE_END = Grammar.words("; BEGIN ATOMIC");
  private static final Set<String> OTHER_ENDS = Grammar.words("IF CASE LOOP WHILE REPEAT FOR");

  private enum State {
    START,
    /** After CREATE or ALTER, and before the kind of object. */
    DEFINITION,
    /** After a first BEGIN, which starts a transaction unless NOT ATOMIC follows. */
    BEGIN,
    PROGRAM,
    PLAIN
  }

  private State state = State.START;
  private String previous = "";
  private boolean afterSymbol;
  private boolean justClosed;
  private int brackets;
  private int depth;

  boolean isOpen() {
    return depth > 0;
  }

  /** Takes note of the lexer's current token. */
  void read(Lexer lexer, Token.Type type) {
    if (state == State.PLAIN) {
      return;
    }
    boolean symbol = type == Token.Type.SYMBOL;
    String token = symbol || type == Token.Type.WORD ? Token.fold(lexer.text()) : "";
    if (state == State.START) {
      state =
          switch (token) {
            case "CREATE", "ALTER" -> State.DEFINITION;
            case "BEGIN" -> State.BEGIN;
            default -> State.PLAIN;
          };
    } else if (state == State.BEGIN) {
      depth = token.equals("NOT") ? 1 : 0;
      state = isOpen() ? State.PROGRAM : State.PLAIN;
    } else if (state == State.PROGRAM) {
      follow(token);
    } else if (PROGRAMS.contains(token)) {
      state = State.PROGRAM;
    } else if (OTHER_OBJECTS.contains(token) && !previous.equals("CURRENT_USER")) {
      state = State.PLAIN;
    }
    previous = token;
    afterSymbol = symbol;
  }

  private void follow(String token) {
    depth += justClosed && OTHER_ENDS.contains(token) ? 1 : 0;
    justClosed = token.equals("END") && BEFORE_END.contains(previous);
    boolean opens =
        token.equals("BEGIN")
            && brackets == 0
            && (afterSymbol
                ? BEFORE_BLOCKS.contains(previous)
                : !BEFORE_COLUMNS.contains(previous));
    depth += opens ? 1 : justClosed ? -1 : 0;
    brackets += token.equals("(") ? 1 : token.equals(")") ? -1 : 0;
  }
}
