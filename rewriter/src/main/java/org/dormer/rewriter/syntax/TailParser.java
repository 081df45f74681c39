package org.dormer.rewriter.syntax;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads what orders and limits the rows of a query, in any of its spellings. */
final class TailParser {
  private static final Set<String> FIRST = Grammar.words("FIRST NEXT");

  private final Cursor cursor;
  private final ExpressionParser expressions;

  TailParser(Cursor cursor) {
    this.cursor = cursor;
    this.expressions = new ExpressionParser(cursor);
  }

  /** OFFSET and FETCH may be names too, but not before these tokens. */
  static boolean atFetchClause(Cursor cursor) {
    return cursor.grammar().has(Grammar.Trait.FETCH_CLAUSES)
        && ((cursor.at("OFFSET") && isCount(cursor.peek(1)))
            || (cursor.at("FETCH") && cursor.peek(1).isAny(FIRST)));
  }

  private static boolean isCount(Token token) {
    return token.type() == Token.Type.NUMBER || token.type() == Token.Type.PARAMETER;
  }

  /** The count of a TOP, if one comes next. */
  @Nullable Expr top() {
    if (!cursor.grammar().has(Grammar.Trait.FETCH_CLAUSES)
        || !cursor.at("TOP")
        || !(isCount(cursor.peek(1)) || cursor.peek(1).is("("))) {
      return null;
    }
    cursor.take();
    return count();
  }

  Query.Tail tail() {
    int start = cursor.index();
    List<Ordering> orderBy =
        cursor.accept("ORDER", "BY")
            ? cursor.list(() -> Ordering.parse(cursor, expressions))
            : List.of();
    Expr limit = cursor.accept("LIMIT") ? expressions.expression() : null;
    Expr offset = null;
    if (limit != null && cursor.accept(",")) {
      offset = limit;
      limit = expressions.expression();
    } else if (limit != null && cursor.accept("OFFSET")) {
      offset = expressions.expression();
    } else if (limit == null && atFetchClause(cursor)) {
      offset = cursor.accept("OFFSET") ? count() : null;
      skipRows();
      limit = cursor.at("FETCH") ? fetch() : number(Long.MAX_VALUE);
    }
    return new Query.Tail(cursor.since(start), orderBy, limit, offset);
  }

  private Expr fetch() {
    cursor.moveTo(cursor.index() + 2);
    Expr count = skipRows() ? number(1) : count();
    skipRows();
    refuseVariants();
    cursor.expect("ONLY");
    return count;
  }

  private Expr count() {
    Expr count = expressions.primary();
    refuseVariants();
    return count;
  }

  private void refuseVariants() {
    if (cursor.at("PERCENT") || cursor.at("WITH", "TIES")) {
      throw cursor.unsupported("PERCENT or WITH TIES beside window functions or WITH");
    }
  }

  private boolean skipRows() {
    return cursor.accept("ROWS") || cursor.accept("ROW");
  }

  private Expr number(long value) {
    return Expr.parse(Long.toString(value), cursor.grammar());
  }
}
