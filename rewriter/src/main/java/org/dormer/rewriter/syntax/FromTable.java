package org.dormer.rewriter.syntax;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * One table of a FROM clause, as far as expanding {@code *} needs it.
 *
 * @param name what qualifies its columns, as written; empty for a subquery without an alias
 * @param using the folded names in the USING clause that joins it
 * @param natural whether a NATURAL join joins it
 * @param right whether a RIGHT join joins it
 */
public record FromTable(Span name, Set<String> using, boolean natural, boolean right) {
  private static final Set<String> NOT_ALIASES =
      Grammar.words("ON USING USE FORCE IGNORE INDEXED NOT PARTITION");

  /** The tables of a FROM clause, from left to right. */
  public static List<FromTable> of(Span from) {
    List<FromTable> tables = new ArrayList<>();
    if (!from.isEmpty()) {
      collect(new Cursor(from.tokens(), from.from() + 1), from.to(), tables, 0);
    }
    return tables;
  }

  private static void collect(Cursor cursor, int end, List<FromTable> tables, int depth) {
    Expr.checkDepth(depth, cursor.here());
    while (cursor.index() < end) {
      int joinStart = cursor.index();
      while (atJoin(cursor)) {
        cursor.take();
      }
      Span join = cursor.since(joinStart);
      int first = tables.size();
      table(cursor, end, tables, depth);
      Set<String> using = new HashSet<>();
      while (cursor.index() < end && !atJoin(cursor)) {
        int start = cursor.index();
        cursor.skip();
        if (cursor.tokens().get(start - 1).is("USING")) {
          cursor.since(start).stream()
              .filter(Token::isName)
              .forEach(name -> using.add(name.folded()));
        }
      }
      for (int i = first; i < tables.size(); i++) {
        FromTable table = tables.get(i);
        Set<String> merged = new HashSet<>(table.using);
        merged.addAll(using);
        tables.set(
            i,
            new FromTable(
                table.name,
                merged,
                table.natural || join.mentions("NATURAL"),
                table.right || join.mentions("RIGHT")));
      }
    }
  }

  private static void table(Cursor cursor, int end, List<FromTable> tables, int depth) {
    int start = cursor.index();
    int firstWord = 0;
    while (cursor.peek(firstWord).is("(")) {
      firstWord++;
    }
    int close = cursor.tokens().partner(start);
    Token afterClose = cursor.tokens().get(close + 1);
    boolean aliased =
        close + 1 < end
            && afterClose.isName()
            && !afterClose.isAny(NOT_ALIASES)
            && !afterClose.isAny(Keywords.JOINS);
    boolean subquery =
        cursor.peek(firstWord).isAny(Keywords.QUERY_STARTS) && (firstWord == 1 || aliased);
    if (close >= 0 && !subquery) {
      cursor.moveTo(start + (cursor.at("{") ? 2 : 1));
      collect(cursor, close, tables, depth + 1);
      cursor.moveTo(close + 1);
      return;
    }
    while (!subquery && cursor.peek(1).is(".")) {
      cursor.moveTo(cursor.index() + 2);
    }
    cursor.skip();
    Span name = cursor.since(subquery ? cursor.index() : start);
    if (cursor.accept("PARTITION") || cursor.at("(")) {
      cursor.skip();
    }
    boolean named = cursor.peek().isName() || cursor.peek().type() == Token.Type.STRING;
    if (cursor.accept("AS")
        || (cursor.index() < end
            && named
            && !atJoin(cursor)
            && !cursor.peek().isAny(NOT_ALIASES))) {
      name = cursor.here();
      cursor.take();
    }
    tables.add(new FromTable(name, Set.of(), false, false));
  }

  private static boolean atJoin(Cursor cursor) {
    boolean function = (cursor.at("LEFT") || cursor.at("RIGHT")) && cursor.peek(1).is("(");
    return cursor.at(",")
        || (cursor.peek().isAny(Keywords.JOINS) && !function && !cursor.peek(-1).is("FOR"));
  }
}
