package org.dormer.rewriter.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.dormer.rewriter.backend.Sql;
import org.jspecify.annotations.Nullable;

/** Cuts a SELECT into its clauses. */
final class SelectParser {
  static final Set<String> MODIFIERS =
      Grammar.words(
          """
          DISTINCTROW HIGH_PRIORITY STRAIGHT_JOIN SQL_SMALL_RESULT SQL_BIG_RESULT SQL_BUFFER_RESULT
          SQL_CACHE SQL_NO_CACHE SQL_CALC_FOUND_ROWS
          """);
  private static final Set<String> AFTER_POSITION = Grammar.words(", ASC DESC WITH COLLATE HAVING");

  private static final Set<String> INSERTS = Grammar.words("INSERT REPLACE");

  private final Cursor cursor;
  private final ExpressionParser expressions;

  SelectParser(Cursor cursor) {
    this.cursor = cursor;
    this.expressions = new ExpressionParser(cursor);
  }

  /** Reads a block up to its ORDER BY, which may belong to a UNION. */
  Select select() {
    int start = cursor.index();
    cursor.expect("SELECT");
    Sql optimizer = cursor.tokens().commentsBefore(cursor.index());
    List<String> modifiers = modifiers();
    Expr top = new TailParser(cursor).top();
    modifiers.addAll(modifiers());
    boolean distinct = modifiers.removeAll(List.of("DISTINCT", "DISTINCTROW"));
    List<Select.Item> items = cursor.list(this::item);
    IntoClause.skip(cursor);
    Span from = clause("FROM");
    Span where = clause("WHERE");
    Span groupBy = clause("GROUP");
    Span having = clause("HAVING");
    Expr early = qualify();
    Map<String, WindowSpec> windows =
        cursor.accept("WINDOW") ? new WindowParser(cursor, expressions).definitions() : Map.of();
    Expr qualify = early == null ? qualify() : early;
    Select.Hints hints = new Select.Hints(cursor.tokens().leadingComments(), optimizer, modifiers);
    Query.Tail none = new Query.Tail(cursor.since(cursor.index()), List.of(), top, null);
    return new Select(
        cursor.since(start),
        hints,
        distinct,
        items,
        from,
        where,
        groupBy,
        positions(groupBy),
        having,
        windows,
        qualify,
        none);
  }

  /** Engines differ on whether this comes before WINDOW or after it. */
  private @Nullable Expr qualify() {
    return cursor.accept("QUALIFY") ? expressions.expression() : null;
  }

  private List<String> modifiers() {
    List<String> modifiers = new ArrayList<>();
    while (cursor.at("DISTINCT")
        || cursor.at("ALL")
        || (cursor.grammar().has(Grammar.Trait.SELECT_MODIFIERS)
            && cursor.peek().isAny(MODIFIERS))) {
      modifiers.add(cursor.take().text());
    }
    modifiers.remove("ALL");
    return modifiers;
  }

  private Select.Item item() {
    int start = cursor.index();
    int star = 0;
    while (cursor.peek(star).isName() && cursor.peek(star + 1).is(".")) {
      star += 2;
    }
    if (cursor.peek(star).is("*")) {
      cursor.moveTo(start + star + 1);
      return new Select.Star(cursor.since(start), new Span(cursor.tokens(), start, start + star));
    }
    Expr expr = expressions.expression();
    boolean named = cursor.peek().isName() || cursor.peek().type() == Token.Type.STRING;
    boolean aliased =
        cursor.accept("AS") || (named && !atClauseEnd() && !cursor.peek().isAny(Keywords.RESERVED));
    return new Select.Result(expr, aliased ? cursor.name("an alias") : null);
  }

  /** The clause that starts with a keyword, if it comes next. */
  Span clause(String keyword) {
    int start = cursor.index();
    if (cursor.accept(keyword)) {
      while (!atClauseEnd()) {
        cursor.skip();
      }
      if (cursor.index() == start + 1) {
        throw cursor.unexpected("something after " + keyword);
      }
    }
    return cursor.since(start);
  }

  private boolean atClauseEnd() {
    // USE INDEX FOR ORDER BY and IS DISTINCT FROM hold such words without ending anything.
    boolean phrase = cursor.peek(-1).is("FOR") || cursor.peek(-1).is("DISTINCT");
    return cursor.peek().type() == Token.Type.END
        || (cursor.peek().isAny(Keywords.CLAUSES) && !(phrase && cursor.peek().isName()))
        || WindowSites.isWindowClause(cursor.tokens(), cursor.index())
        || LockingClause.at(cursor).isPresent()
        || TailParser.atFetchClause(cursor)
        || QualifySites.isClause(cursor.tokens(), cursor.index())
        || cursor.at("ON", "DUPLICATE", "KEY")
        || cursor.at("ON", "CONFLICT")
        || cursor.at("WITH", "DATA")
        || cursor.at("WITH", "NO", "DATA")
        || (cursor.at("RETURNING") && cursor.tokens().get(0).isAny(INSERTS));
  }

  private List<Span> positions(Span groupBy) {
    Tokens tokens = cursor.tokens();
    List<Span> positions = new ArrayList<>();
    for (int i = groupBy.from() + 2; i < groupBy.to(); i = tokens.after(i)) {
      boolean starts = i == groupBy.from() + 2 || tokens.get(i - 1).is(",");
      int after = tokens.after(i);
      boolean ends = after == groupBy.to() || tokens.get(after).isAny(AFTER_POSITION);
      Span middle = tokens.at((i + after) / 2);
      Span element = new Span(tokens, i, after);
      if (starts
          && ends
          && (middle.first().type() == Token.Type.PARAMETER
              || middle.text().chars().allMatch(Character::isDigit))
          && element.stream().filter(token -> !token.is("(") && !token.is(")")).count() == 1) {
        positions.add(middle);
      }
    }
    return positions;
  }
}
