package org.dormer.rewriter.dialect.mysql.isolation;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.List;
import org.dormer.rewriter.dialect.Names;
import org.dormer.rewriter.syntax.Outline;
import org.dormer.rewriter.syntax.Span;

/**
 * The name of a table or a view, without quotes.
 *
 * @param schema empty for the current one
 */
record TableName(String schema, String name) {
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

  /** FROM and WHERE for its row in a table of information_schema, which then opens no other. */
  String rowIn(String table) {
    return "FROM information_schema."
        + table
        + " WHERE TABLE_SCHEMA = "
        + (schema.isEmpty() ? "DATABASE()" : literal(schema))
        + " AND TABLE_NAME = "
        + literal(name);
  }

  private static String literal(String text) {
    return "_utf8mb4 x'" + HexFormat.of().formatHex(text.getBytes(UTF_8)) + "'";
  }

  String sql() {
    return (schema.isEmpty() ? "" : Names.quote(schema) + ".") + Names.quote(name);
  }
}
