package org.dormer.compat.random;

import java.util.ArrayList;
import java.util.List;

/**
 * Writes queries whose expressions are simple and whose structure is not: set operations,
 * parentheses, WITH, recursions, limits and subqueries, each within any other. Every query has the
 * integer columns {@code a} and {@code b}, and its rows do not depend on any order.
 *
 * <p>No WITH query takes the name of another, and MySQL gets no INTERSECT or EXCEPT within one.
 * Proofs: shadowed-with and set-operation-read-twice.
 */
final class Nestings {
  static final String[] TABLES = {
    "CREATE TABLE t (a BIGINT, b BIGINT)",
    "INSERT INTO t VALUES (1, 2), (1, 2), (2, 1), (3, 3), (4, NULL), (2, 4)"
  };

  static final String[] INDEXES = {"CREATE INDEX by_a ON t (a)", "CREATE INDEX by_b ON t (b, a)"};

  /** A longer query may nest too deeply for the modern engine. */
  private static final int LONGEST = 1500;

  private final Dice dice;
  private final boolean mysql;
  private int names;
  private int withinWith;

  Nestings(Dice dice, boolean mysql) {
    this.dice = dice;
    this.mysql = mysql;
  }

  /** A query that an old engine cannot run by itself. */
  String query() {
    String query = query(dice.between(2, 4), List.of("t"));
    boolean modern = query.contains(" OVER ") || (mysql && query.contains("WITH "));
    return modern && query.length() <= LONGEST ? query : query();
  }

  /** A statement that creates or changes the table {@code w}, which is otherwise like {@code t}. */
  String write() {
    String query = query();
    String source = mysql && dice.oneIn(2) ? "(" + query + ")" : query;
    return switch (dice.between(0, 3)) {
      case 0 -> "CREATE TABLE w AS " + source;
      case 1 -> "INSERT INTO w " + dice.pick("", "(b, a) ") + source;
      case 2 -> "DELETE FROM w WHERE (a, b) IN (SELECT * FROM (" + query + ") x)";
      default ->
          "WITH x AS (" + query + ") UPDATE w SET b = (SELECT COUNT(*) FROM x WHERE x.a = w.a)";
    };
  }

  private String query(int depth, List<String> tables) {
    return depth > 0 && dice.oneIn(3) ? with(depth, tables) : body(depth, tables);
  }

  private String with(int depth, List<String> tables) {
    List<String> visible = new ArrayList<>(tables);
    List<String> definitions = new ArrayList<>();
    boolean recursive = dice.oneIn(3);
    withinWith++;
    for (int left = dice.between(1, 2); left > 0; left--) {
      String name = name();
      String query =
          recursive && dice.oneIn(2)
              ? recursion(name, depth - 1, visible)
              : query(depth - 1, visible);
      definitions.add(name + dice.pick("", " (b, a)") + " AS (" + query + ")");
      visible.add(name);
    }
    withinWith--;
    return (recursive ? "WITH RECURSIVE " : "WITH ")
        + String.join(", ", definitions)
        + " "
        + withoutLeadingWith(depth - 1, visible);
  }

  /** Proof: with-in-parentheses. */
  private String withoutLeadingWith(int depth, List<String> tables) {
    String body = body(depth, tables);
    return body.matches("(?s)(.*(UNION|ALL|INTERSECT|EXCEPT|more)\\s)?\\(+WITH.*")
        ? withoutLeadingWith(depth, tables)
        : body;
  }

  private String recursion(String name, int depth, List<String> tables) {
    String union = dice.pick(" UNION ", " UNION ALL ");
    List<String> parts = dice.several(1, 2, () -> parenthesized(member(name, depth, tables)));
    return operand(depth, tables) + union + String.join(union, parts);
  }

  private String member(String name, int depth, List<String> tables) {
    String test = dice.oneIn(3) ? " AND " + condition("r", depth - 1, tables) : "";
    return "SELECT r.a + r.b, r.a + r.b FROM %s r WHERE r.a + r.b BETWEEN 2 AND 6%s"
        .formatted(name, test);
  }

  private String body(int depth, List<String> tables) {
    StringBuilder body = new StringBuilder(operand(depth, tables));
    for (int more = depth > 0 && dice.oneIn(2) ? dice.between(1, 2) : 0; more > 0; more--) {
      body.append(operator()).append(operand(depth - 1, tables));
    }
    return dice.oneIn(3) ? body + tail() : body.toString();
  }

  private String operator() {
    return dice.oneIn(5) && !(mysql && withinWith > 0)
        ? dice.pick(" INTERSECT ", " EXCEPT ")
        : dice.pick(" UNION ", " UNION ALL ", " /* and */ UNION ALL -- more\n");
  }

  /** MySQL always gets a LIMIT. Proof: lost-limit. */
  private String tail() {
    return dice.pick(" ORDER BY 1, 2", " ORDER BY 2 DESC, 1", " ORDER BY b, a DESC")
        + dice.pick(mysql ? " LIMIT 99" : "", " LIMIT 4", " LIMIT 2", " LIMIT 3 OFFSET 1");
  }

  private String operand(int depth, List<String> tables) {
    return mysql && depth > 0 && dice.oneIn(2)
        ? parenthesized("(" + query(depth - 1, tables) + ")")
        : select(depth, tables);
  }

  private String parenthesized(String query) {
    return mysql && dice.oneIn(4) ? "(" + query + ")" : query;
  }

  private String select(int depth, List<String> tables) {
    if (dice.oneIn(8)) {
      return "SELECT %d AS a, 2 AS b%s".formatted(dice.between(1, 4), dice.pick("", " WHERE 1"));
    }
    String x = name();
    String from = table(depth, tables) + " " + x;
    String b = x + ".b";
    if (dice.oneIn(5)) {
      String y = name();
      from +=
          dice.pick(" JOIN ", " LEFT JOIN ")
              + table(depth - 1, tables)
              + " %s ON %1$s.a = %s".formatted(y, b);
      b = y + ".b";
    }
    if (dice.oneIn(4)) {
      b = "COUNT(*) OVER (ORDER BY " + b + ")";
    } else if (depth > 0 && dice.oneIn(8)) {
      b = "(SELECT COUNT(*) FROM " + correlated(x, depth - 1, tables) + ")";
    }
    return "SELECT %s%s.a AS a, %s AS b FROM %s%s"
        .formatted(
            dice.oneIn(8) && !b.contains("(") ? "DISTINCT " : "",
            x,
            b,
            from,
            depth > 0 && dice.oneIn(4) ? " WHERE " + condition(x, depth - 1, tables) : "");
  }

  private String table(int depth, List<String> tables) {
    return depth > 0 && dice.oneIn(2)
        ? "(" + query(depth - 1, tables) + ")"
        : dice.oneIn(2) ? tables.get(tables.size() - 1) : dice.pick(tables);
  }

  private String condition(String outer, int depth, List<String> tables) {
    return switch (dice.between(0, 2)) {
      case 0 -> "EXISTS (" + query(depth, tables) + ")";
      case 1 -> "EXISTS (SELECT 1 FROM " + correlated(outer, depth, tables) + ")";
      default -> "(%s.b, %1$s.a) IN (%s)".formatted(outer, unlimited(query(depth, tables)));
    };
  }

  /** MySQL takes neither LIMIT nor a window right within IN. */
  private String unlimited(String query) {
    return mysql && (query.contains("LIMIT") || query.contains(" OVER "))
        ? "SELECT * FROM (" + query + ") " + name()
        : query;
  }

  /** A FROM clause and a condition that reads the outer row. */
  private String correlated(String outer, int depth, List<String> tables) {
    String inner = name();
    String rows = "%s %s WHERE %2$s.a = %s.b".formatted(table(depth, tables), inner, outer);
    return dice.oneIn(3) ? "(SELECT * FROM " + rows + ") " + name() : rows;
  }

  private String name() {
    return "n" + ++names;
  }
}
