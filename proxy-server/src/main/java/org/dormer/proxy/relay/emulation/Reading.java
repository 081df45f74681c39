package org.dormer.proxy.relay.emulation;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.dormer.proxy.protocol.CharacterSet;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.StatementEnds;
import org.dormer.rewriter.syntax.Token;
import org.dormer.rewriter.syntax.Tokens;

/**
 * One way in which a session might read some bytes. Asking the backend for the true one would
 * disturb its warnings and counts, so that is done only when the possible readings disagree.
 */
record Reading(CharacterSet characterSet, Grammar grammar) {
  private static final Set<String> PROGRAMS =
      Grammar.words("PROCEDURE FUNCTION TRIGGER EVENT PACKAGE");
  private static final Set<String> PLAIN_OBJECTS =
      Grammar.words("TABLE VIEW INDEX DATABASE SCHEMA");

  /** What starts a block that MariaDB runs outside any stored program. */
  private static final Set<String> BLOCKS = Grammar.words("IF CASE LOOP WHILE REPEAT FOR DECLARE");

  /** One set for each way to find the ends of strings and names in these bytes. */
  static List<CharacterSet> characterSets(byte[] sql) {
    for (int i = 1; i < sql.length; i++) {
      if (sql[i - 1] < 0 && (sql[i] == '\\' || sql[i] == '`')) {
        return List.of(CharacterSet.LATIN1, CharacterSet.GBK, CharacterSet.SJIS, CharacterSet.BIG5);
      }
    }
    return List.of(CharacterSet.LATIN1);
  }

  static List<Reading> possible(byte[] sql, List<Grammar> grammars) {
    boolean backslash = IntStream.range(0, sql.length).anyMatch(i -> sql[i] == '\\');
    return characterSets(sql).stream()
        .flatMap(
            set ->
                grammars.stream()
                    .limit(backslash ? grammars.size() : 1)
                    .map(grammar -> new Reading(set, grammar)))
        .toList();
  }

  /** Tokens whose positions are those of the bytes. */
  Tokens tokens(byte[] sql) {
    return new Tokens(characterSet.outline(sql), grammar);
  }

  /**
   * Where each statement ends, its semicolon included. A stored program has semicolons of its own,
   * so it takes all that follows.
   */
  List<Integer> statementEnds(byte[] sql) {
    return StatementEnds.of(characterSet.outline(sql), grammar, Reading::isProgram);
  }

  private static boolean isProgram(Tokens head) {
    Token first = head.get(0);
    Token second = head.get(1);
    if (first.is("CREATE") || first.is("ALTER")) {
      return head.all().stream()
          .takeWhile(token -> !token.is(";") && !token.isAny(PLAIN_OBJECTS))
          .anyMatch(token -> token.isAny(PROGRAMS));
    }
    return first.isAny(BLOCKS) || second.is(":") || (first.is("BEGIN") && second.is("NOT"));
  }
}
