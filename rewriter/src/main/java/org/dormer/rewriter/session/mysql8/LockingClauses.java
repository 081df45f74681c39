package org.dormer.rewriter.session.mysql8;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.dormer.rewriter.syntax.From;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Select;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.StatementException;
import org.dormer.rewriter.syntax.Tokens;

/**
 * {@code FOR UPDATE} and {@code FOR SHARE}, with {@code OF}, {@code NOWAIT} or {@code SKIP LOCKED}.
 */
final class LockingClauses {
  private static final Set<String> BLOCK_ENDS = Grammar.words(") UNION SELECT");
  private static final Set<String> STRENGTHS = Grammar.words("UPDATE SHARE");

  private LockingClauses() {}

  /** Translates the clause of the query block with which a span starts. */
  static void translate(Span select, Edits edits) {
    Tokens tokens = select.tokens();
    for (int i = select.from() + 1;
        i < select.to() && !tokens.get(i).isAny(BLOCK_ENDS);
        i = tokens.after(i)) {
      if (tokens.get(i).is("FOR") && tokens.get(i + 1).isAny(STRENGTHS)) {
        translateClause(select, i, edits);
      }
    }
  }

  private static void translateClause(Span select, int start, Edits edits) {
    Tokens tokens = select.tokens();
    if (tokens.get(start + 1).is("SHARE")) {
      edits.replace(start, "LOCK IN");
      edits.append(start + 1, " MODE");
    }
    int options = start + 2;
    int end = tokens.get(options).is("OF") ? removeTables(select, options, edits) : options;
    if (tokens.get(end).is("NOWAIT") || tokens.get(end).is("SKIP")) {
      edits.refuse(
          end,
          "The server is really MySQL 5, which has neither NOWAIT nor SKIP LOCKED",
          "Wait for the lock, within innodb_lock_wait_timeout.");
    }
  }

  /** Removes {@code OF a, b} if that is all the block's tables. Returns the index after it. */
  private static int removeTables(Span select, int keyword, Edits edits) {
    Tokens tokens = select.tokens();
    List<String> named = new ArrayList<>();
    int end = keyword;
    do {
      end += tokens.get(end + 2).is(".") ? 4 : 2;
      named.add(tokens.get(end - 1).folded());
    } while (tokens.get(end).is(","));
    if (end <= select.to() && areAllTables(named, select)) {
      edits.remove(keyword, end);
    } else {
      edits.refuse(
          keyword,
          "The server is really MySQL 5, which locks the rows of every table of a query",
          "Name them all after OF, or leave it out.");
    }
    return end;
  }

  private static boolean areAllTables(List<String> named, Span select) {
    List<From.Leaf> tables;
    try {
      tables = Select.startOf(select).tables().stream().flatMap(From::leaves).toList();
    } catch (StatementException unreadable) {
      return false;
    }
    return tables.stream().noneMatch(From.Leaf::derived)
        && tables.stream()
            .map(table -> table.name().last().folded())
            .sorted()
            .toList()
            .equals(named.stream().sorted().toList());
  }
}
