package org.dormer.rewriter.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Where the clauses of a SELECT, UPDATE or DELETE lie. Its expressions are not read, so it can be
 * had cheaply of any text that the backend accepts.
 *
 * @param span up to the end of its brackets, or the next set operator
 * @param head what lies between the keyword with its modifiers and the first clause
 * @param from with its keyword, as is {@code where}; where one is absent, an empty span in its
 *     place
 */
public record Outline(Span span, Span head, Span from, Span where) {
  private static final Set<String> QUANTIFIERS = Grammar.words("ALL DISTINCT");

  /** The outline of each SELECT in a text, at any depth, from left to right. */
  public static List<Outline> selects(Span text) {
    return IntStream.range(text.from(), text.to())
        .filter(index -> text.tokens().get(index).is("SELECT"))
        .mapToObj(index -> at(text.tokens(), index))
        .toList();
  }

  /** The outline of what starts with this token. */
  public static Outline at(Tokens tokens, int keyword) {
    Cursor cursor = new Cursor(tokens, keyword);
    SelectParser clauses = new SelectParser(cursor);
    // Nothing need stand between DELETE and FROM.
    boolean bare = cursor.at("DELETE", "FROM") && cursor.accept("DELETE");
    Span head = bare ? cursor.since(keyword).skip(1) : clauses.clause(cursor.peek().text()).skip(1);
    while (head.first().isAny(SelectParser.MODIFIERS) || head.first().isAny(QUANTIFIERS)) {
      head = head.skip(1);
    }
    clauses.clause("INTO");
    Span from = clauses.clause("FROM");
    Span where = clauses.clause("WHERE");
    while (cursor.peek().type() != Token.Type.END
        && !cursor.at(")")
        && !cursor.peek().isAny(Keywords.SET_OPERATORS)) {
      cursor.skip();
    }
    return new Outline(cursor.since(keyword), head, from, where);
  }

  /** The elements of the select list. */
  public List<Span> items() {
    Tokens tokens = head.tokens();
    List<Span> items = new ArrayList<>();
    int start = head.from();
    for (int index = start; index <= head.to(); index = tokens.after(index)) {
      if (index == head.to() || tokens.get(index).is(",")) {
        items.add(new Span(tokens, start, index));
        start = index + 1;
      }
    }
    return items;
  }

  /** The tables that FROM names, without those of its subqueries. */
  public List<From.Leaf> tables() {
    return from.isEmpty() || from.skip(1).first().is("DUAL")
        ? List.of()
        : From.parse(from.skip(1)).leaves().filter(leaf -> !leaf.derived()).toList();
  }
}
