package org.dormer.proxy.relay.emulation;

import java.util.List;
import java.util.stream.IntStream;
import org.dormer.driver.wire.CharacterSet;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.StatementEnds;
import org.dormer.rewriter.syntax.Tokens;

/**
 * A character set and grammar under which a session may lex a statement. Querying the session's
 * actual settings would reset its warnings and counts, so that is done only when the possible modes
 * disagree.
 */
record LexerMode(CharacterSet characterSet, Grammar grammar) {
  /** One set for each way to find the ends of strings and names in these bytes. */
  static List<CharacterSet> characterSets(byte[] sql) {
    for (int i = 1; i < sql.length; i++) {
      if (sql[i - 1] < 0 && (sql[i] == '\\' || sql[i] == '`')) {
        return List.of(CharacterSet.LATIN1, CharacterSet.GBK, CharacterSet.SJIS, CharacterSet.BIG5);
      }
    }
    return List.of(CharacterSet.LATIN1);
  }

  static List<LexerMode> possible(byte[] sql, List<Grammar> grammars) {
    boolean backslash = IntStream.range(0, sql.length).anyMatch(i -> sql[i] == '\\');
    return characterSets(sql).stream()
        .flatMap(
            set ->
                grammars.stream()
                    .limit(backslash ? grammars.size() : 1)
                    .map(grammar -> new LexerMode(set, grammar)))
        .toList();
  }

  /** Tokens whose positions are those of the bytes. */
  Tokens tokens(byte[] sql) {
    return new Tokens(characterSet.maskMultibyte(sql), grammar);
  }

  /** Where each statement ends, its semicolon included. */
  List<Integer> statementEnds(byte[] sql) {
    return StatementEnds.of(characterSet.maskMultibyte(sql), grammar);
  }
}
