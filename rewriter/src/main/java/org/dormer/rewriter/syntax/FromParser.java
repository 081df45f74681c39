package org.dormer.rewriter.syntax;

import java.util.List;
import java.util.Set;

/** Finds the tables and joins of a FROM clause. */
final class FromParser {
  private static final Set<String> NOT_ALIASES =
      Grammar.words("ON USING USE FORCE IGNORE INDEXED NOT PARTITION");

  /** The joins whose result depends on where their left side starts. */
  private static final Set<String> ONE_SIDED = Grammar.words("NATURAL USING RIGHT FULL");

  /** No backend joins more tables than this. */
  private static final int MAX_TABLES = 64;

  private final Cursor cursor;
  private int tables;

  FromParser(Cursor cursor) {
    this.cursor = cursor;
  }

  From tables(int end) {
    int start = cursor.index();
    From left = table(end);
    boolean afterComma = false;
    while (cursor.index() < end) {
      int words = cursor.index();
      while (atJoin()) {
        cursor.take();
      }
      Span join = cursor.since(words);
      if (join.isEmpty()) {
        throw cursor.unexpected("a join");
      }
      int chainEnd = join.first().is(",") ? endOfTighterJoins(end) : -1;
      From right = chainEnd < 0 ? table(end) : tables(chainEnd);
      List<String> using = cursor.accept("USING") ? cursor.names() : List.of();
      int on = cursor.index();
      int conditions = 0;
      for (; cursor.index() < end && !atJoin(); cursor.skip()) {
        conditions += cursor.at("ON") || cursor.at("USING") ? 1 : 0;
      }
      boolean natural = join.mentions("NATURAL");
      From.Kind kind =
          join.mentions("LEFT")
              ? From.Kind.LEFT
              : join.mentions("RIGHT") ? From.Kind.RIGHT : From.Kind.INNER;
      // A second condition belongs to an earlier join, and USING may reach across a comma.
      boolean regroups =
          conditions > (using.isEmpty() ? 1 : 0)
              || (afterComma && (natural || !using.isEmpty() || kind == From.Kind.RIGHT));
      afterComma |= join.first().is(",") && cursor.grammar().has(Grammar.Trait.FLAT_JOINS);
      left =
          new From.Join(
              cursor.since(start),
              regroups || join.mentions("FULL") ? From.Kind.OTHER : kind,
              left,
              right,
              cursor.since(on),
              using,
              natural);
    }
    return left;
  }

  /**
   * After a comma: where the next joins end, if it matters that they bind more tightly; else -1.
   */
  private int endOfTighterJoins(int end) {
    Tokens tokens = cursor.tokens();
    boolean matters = false;
    int index = cursor.index();
    for (; index < end && !tokens.get(index).is(","); index = tokens.after(index)) {
      matters |= tokens.get(index).isAny(ONE_SIDED);
    }
    return matters && !cursor.grammar().has(Grammar.Trait.FLAT_JOINS) ? index : -1;
  }

  private From table(int end) {
    int start = cursor.index();
    Expr.checkDepth(cursor.tokens().depth(start), cursor.here());
    if (cursor.at("LATERAL", "(")) {
      throw cursor.unsupported("LATERAL with window functions or WITH");
    }
    int close = cursor.tokens().partner(start);
    boolean derived =
        cursor.tokens().startsSubquery(start) || (close >= 0 && atAlias(close + 1, end));
    if (close >= 0 && !derived) {
      cursor.moveTo(start + (cursor.at("{") ? 2 : 1));
      From inner = tables(close);
      cursor.moveTo(close + 1);
      return inner;
    } else if (++tables > MAX_TABLES) {
      throw cursor.unsupported("joins of more than " + MAX_TABLES + " tables");
    }
    Span source = derived ? cursor.parenthesized() : qualifiedName();
    Span name = derived ? cursor.since(cursor.index()) : source;
    if (!derived && (cursor.accept("PARTITION") || cursor.at("("))) {
      cursor.skip();
      source = cursor.since(start);
    }
    if (atAlias(cursor.index(), end)) {
      cursor.accept("AS");
      name = cursor.here();
      cursor.take();
    }
    List<String> columns = derived ? cursor.names() : List.of();
    while (cursor.index() < end && !atJoin() && !cursor.at("ON") && !cursor.at("USING")) {
      cursor.skip();
    }
    return new From.Leaf(cursor.since(start), source, derived, name, columns);
  }

  private Span qualifiedName() {
    int start = cursor.index();
    do {
      cursor.name("a table");
    } while (cursor.accept("."));
    return cursor.since(start);
  }

  private boolean atAlias(int index, int end) {
    Token token = cursor.tokens().get(index);
    boolean named = token.isName() || token.type() == Token.Type.STRING;
    return index < end && named && !token.isAny(NOT_ALIASES) && !token.isAny(Keywords.JOINS);
  }

  private boolean atJoin() {
    boolean function = (cursor.at("LEFT") || cursor.at("RIGHT")) && cursor.peek(1).is("(");
    return cursor.at(",")
        || (cursor.peek().isAny(Keywords.JOINS) && !function && !cursor.peek(-1).is("FOR"));
  }
}
