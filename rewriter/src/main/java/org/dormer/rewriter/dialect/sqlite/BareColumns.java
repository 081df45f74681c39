package org.dormer.rewriter.dialect.sqlite;

import java.util.Set;
import java.util.stream.IntStream;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Select;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.Tokens;

/**
 * SQLite takes a column that is not grouped by from the first row of its group. Before 3.25 it took
 * the last, unless a MIN or MAX chose the row. The MIN of a constant chooses the first.
 */
record BareColumns(Select select, int version) {
  private static final int TAKES_FIRST_ROW = 3_25_00;
  private static final Set<String> EXTREMES = Grammar.words("MIN MAX");

  /** The block's HAVING clause, for the backend. */
  Sql having() {
    Span having = select.having();
    return !comeFromLastRow()
        ? having.sql()
        : Sql.words("HAVING MIN(1)", having.isEmpty() ? "" : "AND", having.skip(1).sql());
  }

  /** Puts that clause in a block that stays text. Each clause by itself stays as it is. */
  void takeFromFirstRow() {
    if (comeFromLastRow()) {
      Span head = new Span(select.span().tokens(), select.span().from(), select.groupBy().to());
      int end = select.having().isEmpty() ? head.to() : select.having().to();
      head.tokens()
          .substitutions()
          .put(new Span(head.tokens(), head.from(), end), Sql.words(head.sql(), having()));
    }
  }

  private boolean comeFromLastRow() {
    return version < TAKES_FIRST_ROW
        && !select.groupBy().isEmpty()
        && !hasExtreme(select.span().before(select.from()))
        && !hasExtreme(select.span().after(select.groupBy()));
  }

  /** One in a window's keys counts too, and so may one in a subquery. */
  private static boolean hasExtreme(Span text) {
    Tokens tokens = text.tokens();
    return IntStream.range(text.from(), text.to() - 1)
        .anyMatch(
            i ->
                EXTREMES.contains(tokens.get(i).folded())
                    && tokens.get(i + 1).is("(")
                    && !tokens.get(tokens.after(i + 1)).is("OVER"));
  }
}
