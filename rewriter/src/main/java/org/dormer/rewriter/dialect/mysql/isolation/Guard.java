package org.dormer.rewriter.dialect.mysql.isolation;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.syntax.Command;
import org.dormer.rewriter.syntax.From;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Outline;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.SqlEditor;
import org.dormer.rewriter.syntax.Token;
import org.dormer.rewriter.syntax.Tokens;

/**
 * A condition that fails its statement, before that has changed any row, if an earlier read is out
 * of date. The check and the write are then one statement, and no client can come between them. An
 * expression can raise no error of its choice, so this one overflows.
 */
final class Guard {
  private static final int OUT_OF_RANGE = 1690;

  /** Just below the largest integer. The server's message quotes it. */
  private static final String NUMBER = "18446744073709551557";

  private Guard() {}

  static boolean hasFired(BackendException failure) {
    return failure.error().getErrorCode() == OUT_OF_RANGE
        && String.valueOf(failure.error().getMessage()).contains(NUMBER);
  }

  /**
   * The statement with a guard, if it has a place that is reached before its first change.
   *
   * @param changed true if a read is out of date
   */
  static Optional<Sql> addTo(Sql statement, Sql changed, Grammar grammar) {
    // Only through a stored derived table may a write read its own target.
    Sql table =
        Sql.concat("(SELECT ", NUMBER, " + 100 * (", changed, ") AS dormer_sum) dormer_guard");
    Sql subquery = Sql.concat("(SELECT dormer_sum FROM ", table, ")");
    SqlEditor editor = new SqlEditor(statement, grammar);
    Token verb = editor.all().first();
    if (verb.is("SET") || verb.is("DO")) {
      editor.insertAt(1, verb.is("SET") ? " @dormer_guard = " : " ", subquery, ", ");
    } else if (verb.is("UPDATE") || verb.is("DELETE")) {
      Tokens tokens = editor.all().tokens();
      Span tables = ((Command.Write) Command.parse(tokens).body()).tables();
      // 5.7 will not prepare an UPDATE of several tables if any subquery reads its target.
      boolean joins = From.parse(tables) instanceof From.Join;
      if (joins) {
        editor.insertAt(tables.to(), ", ", table);
      }
      require(joins ? Sql.of("dormer_guard.dormer_sum") : subquery, Outline.at(tokens, 0), editor);
    } else {
      Optional<Outline> first = firstSelect(editor.all());
      if (first.isEmpty()) {
        return Optional.empty();
      }
      require(subquery, first.get(), editor);
    }
    return Optional.of(editor.result());
  }

  private static void require(Sql condition, Outline block, SqlEditor editor) {
    Span where = block.where();
    if (where.isEmpty()) {
      boolean bare = block.from().isEmpty() && block.span().first().is("SELECT");
      editor.insertAt(where.from(), bare ? " FROM DUAL" : "", " WHERE ", condition, " ");
    } else {
      editor.insertAt(where.from() + 1, " ", condition, " AND (");
      editor.insertAt(where.to(), ")");
    }
  }

  private static Optional<Outline> firstSelect(Span statement) {
    Tokens tokens = statement.tokens();
    List<Outline> selects = Outline.selects(statement.before(afterFirstRow(statement)));
    return selects.stream().min(Comparator.comparing(block -> tokens.depth(block.span().from())));
  }

  /** The second row of VALUES and all that follows: it runs when the first has been inserted. */
  private static Span afterFirstRow(Span statement) {
    Tokens tokens = statement.tokens();
    for (int i = 0; i < statement.to(); i = tokens.after(i)) {
      if ((tokens.get(i).is("VALUES") || tokens.get(i).is("VALUE"))
          && tokens.get(tokens.after(i + 1)).is(",")) {
        return statement.skip(tokens.after(i + 1));
      }
    }
    return statement.after(statement);
  }
}
