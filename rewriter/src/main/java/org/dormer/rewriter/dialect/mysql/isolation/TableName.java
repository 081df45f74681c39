package org.dormer.rewriter.dialect.mysql.isolation;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.dormer.rewriter.dialect.Names;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Keywords;
import org.dormer.rewriter.syntax.Outline;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.Token;
import org.dormer.rewriter.syntax.Tokens;

/**
 * The name of a table, a view or a stored function, without quotes.
 *
 * @param schema empty for the current one
 */
record TableName(String schema, String name) {
  /** What follows these is a target, a type or a WITH query. */
  private static final Set<String> BEFORE_OTHER_NAMES = Grammar.words("INTO AS WITH RECURSIVE");

  /** The name with which a span starts. */
  static TableName of(Span span) {
    String first = span.tokens().at(span.from()).lastName();
    return span.skip(1).first().is(".")
        ? new TableName(first, span.tokens().at(span.from() + 2).lastName())
        : new TableName("", first);
  }

  /** The names that the queries within a text read. */
  static List<TableName> readBy(Span text) {
    return Outline.selects(text).stream()
        .flatMap(select -> select.tables().stream())
        .map(table -> of(table.source()))
        .toList();
  }

  /** The names in a text that may be those of stored functions which it calls. */
  static List<TableName> calledBy(Span text, Predicate<String> isBuiltIn) {
    Tokens tokens = text.tokens();
    List<TableName> names = new ArrayList<>();
    for (int i = text.from() + 1; i < text.to(); i++) {
      Token word = tokens.get(i);
      if (!word.isName() || !tokens.get(i + 1).is("(")) {
        continue;
      }
      int start = tokens.get(i - 1).is(".") ? i - 2 : i;
      boolean syntax =
          tokens.get(start - 1).isAny(BEFORE_OTHER_NAMES)
              || tokens.get(tokens.after(i + 1)).is("OVER")
              || word.is("OVER");
      boolean known = isBuiltIn.test(word.folded()) || Keywords.precedesParenthesis(word.folded());
      if (!syntax && (start < i || !known)) {
        names.add(of(new Span(tokens, start, i + 1)));
      }
    }
    return names;
  }

  /** What the name means where this schema is the current one. */
  TableName in(String current) {
    return schema.isEmpty() ? new TableName(current, name) : this;
  }

  /**
   * FROM and WHERE for its row in a table of information_schema, which then opens no other.
   *
   * @param kind how the columns for the schema and the name begin
   */
  String rowIn(String table, String kind) {
    return "FROM information_schema.%s WHERE %s_SCHEMA = %s AND %2$s_NAME = %s"
        .formatted(table, kind, schema.isEmpty() ? "DATABASE()" : literal(schema), literal(name));
  }

  private static String literal(String text) {
    return "_utf8mb4 x'" + HexFormat.of().formatHex(text.getBytes(UTF_8)) + "'";
  }

  String sql() {
    return (schema.isEmpty() ? "" : Names.quote(schema) + ".") + Names.quote(name);
  }
}
