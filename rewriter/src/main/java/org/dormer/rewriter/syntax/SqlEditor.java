package org.dormer.rewriter.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import org.dormer.rewriter.backend.Sql;

/** Adds to a text that is ready for the backend, at places that only its tokens can tell. */
public final class SqlEditor {
  private final Sql sql;
  private final Tokens tokens;
  private final NavigableMap<Integer, Sql> insertions = new TreeMap<>();

  public SqlEditor(Sql sql, Grammar grammar) {
    this.sql = sql;
    this.tokens = new Tokens(sql.text(), grammar);
  }

  /** The text as it was given. */
  public Span all() {
    return tokens.all();
  }

  /** Adds text after the token before {@code index}, and after anything added there earlier. */
  public void insertAt(int index, Object... pieces) {
    insertions.merge(tokens.get(index - 1).end(), Sql.concat(pieces), Sql::concat);
  }

  /** Gives each {@code RAND()} a seed of its own, so that it draws the same numbers again. */
  public SqlEditor seedRandom() {
    for (int i = 1; i < all().to(); i++) {
      if (tokens.get(i).is("RAND") && tokens.get(i + 1).is("(") && tokens.get(i + 2).is(")")) {
        insertAt(i + 2, ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE));
      }
    }
    return this;
  }

  /** The whole text, with what was added. */
  public Sql result() {
    return between(0, sql.text().length());
  }

  /** A part of the text, with what was added within it and at its end. */
  public Sql result(Span part) {
    return between(part.first().start(), part.last().end());
  }

  private Sql between(int start, int end) {
    List<Sql> pieces = new ArrayList<>();
    int copied = start;
    for (var insertion : insertions.subMap(start, false, end, true).entrySet()) {
      pieces.add(sql.slice(copied, insertion.getKey()));
      pieces.add(insertion.getValue());
      copied = insertion.getKey();
    }
    pieces.add(sql.slice(copied, end));
    return Sql.join("", pieces);
  }
}
