package org.dormer.rewriter.syntax;

import java.util.Set;

/** A whole statement that Dormer can run: one SELECT, perhaps under EXPLAIN. */
public record Query(boolean explain, Select select) {
  private static final Set<String> EXPLAIN = Grammar.words("EXPLAIN DESCRIBE DESC");

  public static Query parse(Tokens tokens) {
    tokens.checkWellFormed();
    Cursor cursor = new Cursor(tokens, 0);
    boolean explain = explain(cursor);
    int parentheses = 0;
    while (cursor.accept("(")) {
      parentheses++;
    }
    Span with = with(cursor);
    if (!cursor.at("SELECT")) {
      throw cursor
          .here()
          .error(
              Problem.UNSUPPORTED,
              "Dormer runs window functions only in a SELECT, and this is "
                  + cursor.here().excerpt());
    }
    Select select = new SelectParser(cursor).select(with);
    for (int i = 0; i < parentheses; i++) {
      refuseTail(cursor);
      cursor.expect(")");
    }
    refuseTail(cursor);
    boolean terminated = false;
    while (cursor.accept(";")) {
      terminated = true;
    }
    if (cursor.peek().type() != Token.Type.END) {
      throw terminated
          ? cursor.unsupported("several statements at once when one of them holds a window")
          : cursor.unexpected("the end of the statement");
    }
    Placement.check(select);
    return new Query(explain, select);
  }

  private static boolean explain(Cursor cursor) {
    if (!cursor.peek().isAny(EXPLAIN)) {
      return false;
    }
    cursor.take();
    if (cursor.at("ANALYZE") || cursor.at("FORMAT", "=", "JSON")) {
      throw cursor.unsupported("this form of EXPLAIN for a window query");
    } else if (cursor.accept("FORMAT", "=")) {
      cursor.name("a format");
    } else if (!cursor.accept("QUERY", "PLAN")) {
      cursor.accept("EXTENDED");
    }
    return true;
  }

  private static Span with(Cursor cursor) {
    int start = cursor.index();
    if (cursor.accept("WITH")) {
      do {
        while (!cursor.accept("AS") && cursor.peek().type() != Token.Type.END) {
          cursor.skip();
        }
        cursor.accept("NOT");
        cursor.accept("MATERIALIZED");
        cursor.skip();
      } while (cursor.accept(","));
    }
    return cursor.since(start);
  }

  private static void refuseTail(Cursor cursor) {
    if (cursor.peek().isAny(Keywords.SET_OPERATORS)) {
      throw cursor.unsupported("window functions in a statement with " + cursor.peek().text());
    } else if (cursor.at("INTO")) {
      throw cursor.unsupported("SELECT ... INTO with window functions");
    } else if (SelectParser.atLockingClause(cursor)) {
      throw cursor.unsupported("locking reads with window functions");
    }
  }
}
