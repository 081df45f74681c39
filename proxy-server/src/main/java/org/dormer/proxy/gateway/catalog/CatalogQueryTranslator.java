package org.dormer.proxy.gateway.catalog;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.dormer.proxy.gateway.statement.ClientStatement;
import org.dormer.proxy.gateway.statement.TranslatedStatement;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Token;

/**
 * Translates the MySQL syntax in drivers' information_schema queries to SQLite's. Parameters keep
 * their order.
 */
final class CatalogQueryTranslator implements TranslatedStatement.Spelling {
  private static final Set<String> AFTER_PATTERN =
      Grammar.words(") , AND OR THEN GROUP HAVING ORDER LIMIT UNION");

  private final ClientStatement statement;
  private final Map<Integer, UnaryOperator<String>> changes = new HashMap<>();

  CatalogQueryTranslator(ClientStatement statement, String database) {
    this.statement = statement;
    for (int i = 0; i < statement.size(); i++) {
      Token token = statement.get(i);
      if (isQualifier(statement, i)) {
        replace(i, "");
        replace(i + 1, "");
      } else if (token.is("COLLATE")) {
        replace(i + 1, statement.get(i + 1).folded().endsWith("_CI") ? "NOCASE" : "BINARY");
      } else if (token.is("LIKE") && endsPattern(i + 2)) {
        append(i + 1, " ESCAPE '\\'");
      } else if (token.type() == Token.Type.WORD && statement.get(i + 1).is("(")) {
        call(i, database);
      }
    }
    having();
  }

  static boolean isQualifier(ClientStatement statement, int index) {
    Token token = statement.get(index);
    return statement.get(index + 1).is(".")
        && token.isName()
        && token.folded().equals("INFORMATION_SCHEMA");
  }

  @Override
  public String of(int index, String usual) {
    return changes.getOrDefault(index, UnaryOperator.identity()).apply(usual);
  }

  private boolean endsPattern(int index) {
    return index == statement.size() || statement.get(index).isAny(AFTER_PATTERN);
  }

  private void call(int name, String database) {
    int close = statement.after(name + 1) - 1;
    switch (statement.get(name).text()) {
      case "UCASE" -> replace(name, "upper");
      case "LCASE" -> replace(name, "lower");
      case "LEAST" -> replace(name, "min");
      case "GREATEST" -> replace(name, "max");
      case "DATABASE", "SCHEMA" -> {
        replace(name, "");
        append(name + 1, "'" + database.replace("'", "''") + "'");
      }
      case "CONVERT" -> {
        replace(name, "CAST");
        level(name + 2, close, ",").forEach(comma -> replace(comma, " AS "));
      }
      // SQLite's own skips a NULL.
      case "CONCAT" -> {
        replace(name, "('' || ");
        level(name + 2, close, ",").forEach(comma -> replace(comma, ") || ("));
        append(close, ")");
      }
      case "LOCATE" -> {
        replace(name, "(WITH given (part, whole) AS (VALUES");
        append(close, ") SELECT instr(lower(whole), lower(part)) FROM given)");
      }
      default -> {}
    }
  }

  /** Without GROUP BY, MySQL's HAVING filters the selected rows. */
  private void having() {
    int end = statement.size();
    boolean plain =
        level(0, end, "GROUP").findAny().isEmpty() && level(0, end, "SELECT").count() == 1;
    for (int having : plain ? level(0, end, "HAVING").toArray() : new int[0]) {
      change(0, first -> "SELECT * FROM (" + first);
      replace(having, takeOrder(having) + ") WHERE");
    }
  }

  /** Removes and returns a final ORDER BY of bare names, which need not be among the selected. */
  private String takeOrder(int from) {
    int end = statement.size();
    int start = level(from, end, "ORDER").findFirst().orElse(end);
    List<Token> clause = IntStream.range(start, end).mapToObj(statement::get).toList();
    if (!clause.stream().allMatch(token -> token.type() == Token.Type.WORD || token.is(","))) {
      return "";
    }
    IntStream.range(start, end).forEach(index -> replace(index, ""));
    return clause.stream().map(Token::text).collect(Collectors.joining(" "));
  }

  /** Where a keyword or symbol stands in {@code [from, to)}, outside any brackets. */
  private IntStream level(int from, int to, String keyword) {
    return IntStream.iterate(from, i -> i < to, statement::after)
        .filter(i -> statement.get(i).is(keyword));
  }

  private void replace(int index, String text) {
    change(index, usual -> text);
  }

  private void append(int index, String text) {
    change(index, usual -> usual + text);
  }

  private void change(int index, UnaryOperator<String> next) {
    changes.merge(index, next, (first, second) -> usual -> second.apply(first.apply(usual)));
  }
}
