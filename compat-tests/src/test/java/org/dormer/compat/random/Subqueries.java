package org.dormer.compat.random;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.dormer.compat.random.Subquery.Placement;

/**
 * Draws the tree of queries of one statement.
 *
 * <p>Of two equal keys, such as {@code 'a'} and {@code 'A'}, a group or a union may keep either. So
 * {@code k} stays a bare column and is only ever compared. That also avoids a fault of both
 * oracles. Proofs: filter-below-window and filter-below-window-on-sqlite.
 */
final class Subqueries {
  /** Joins multiply the rows. */
  static final int MOST_ROWS = 24;

  /**
   * Proofs for the first two: json-in-union and zero-date-in-recursion. The others reach the
   * backend only in a temporary table, so Dormer refuses them to a reader.
   */
  private static final Set<Kind> NO_KEYS =
      Set.of(Kind.JSON, Kind.ZERO_DATE, Kind.FLOAT, Kind.ENUM, Kind.YEAR, Kind.BITS);

  private final Grammar grammar;
  private final Dice dice;
  private final Dataset dataset;
  private final Kind key;
  private final Kind value;
  private final boolean windowed;
  private final Expressions numbers;
  private int count;

  Subqueries(Grammar grammar, Dice dice, Dataset dataset, List<Kind> valueKinds) {
    this.grammar = grammar;
    this.dice = dice;
    this.dataset = dataset;
    key =
        dice.pick(
            grammar.domains.keySet().stream().filter(kind -> !NO_KEYS.contains(kind)).toList());
    value = dice.pick(valueKinds.stream().filter(grammar.domains::containsKey).toList());
    windowed = !dice.oneIn(10);
    numbers = Expressions.over(new Sources(grammar, dice).table("t"), grammar, dice);
  }

  Kind key() {
    return key;
  }

  String keyColumn() {
    return dice.pick(key.columnNames());
  }

  /** One of the templates, with its numbers drawn. */
  String pick(String... templates) {
    return numbers.fill(dice.pick(templates), 0);
  }

  Subquery next(int depth) {
    if (depth == 0) {
      return windowed ? windowsOnTable() : plain();
    }
    Subquery input = next(depth - 1);
    return switch (dice.between(1, 14)) {
      case 1, 2 -> query("SELECT * FROM <0> AS a WHERE " + condition(), input);
      case 3, 4 -> windowed ? query(windowsOn("<0>"), input) : input;
      case 5 -> query(grouped(), input);
      case 6 ->
          query(
              pick(
                  "SELECT DISTINCT bucket AS id, bucket, rn % 2 AS rn, k, v FROM <0> AS a",
                  "SELECT * FROM <0> AS a " + totalOrder() + " LIMIT {0..9}",
                  "SELECT * FROM <0> AS a " + totalOrder() + " LIMIT {1..9} OFFSET {0..4}"),
              input);
      case 7, 8 -> query(join(), input, partner(input, depth));
      case 9 -> query(joinWithTable(), input);
      case 10, 11 -> query(setOperation(), input, partner(input, depth));
      case 12 -> query(withSubquery(), partner(input, depth), input);
      case 13 -> windowed ? query(withCorrelatedWindow(), input) : input;
      default -> new Subquery(name(), Placement.WITH_COLUMN_LIST, recursion(), List.of(input));
    };
  }

  /** A condition on the columns of {@code a}. */
  String condition() {
    return switch (dice.between(1, 8)) {
      case 1 -> "(" + condition() + dice.pick(" OR ", " AND ", " AND NOT ") + condition() + ")";
      case 2, 3, 4 ->
          pick("a.rn <= {0..3}", "a.rn = {1..2}", "a.rn < {1..4}", "{1..3} >= a.rn", "a.rn > 1");
      case 5, 6 ->
          dice.pick("a.k = " + keyLiteral(), "a.k >= " + keyLiteral(), keyInList(), "a.k IS NULL");
      default ->
          pick(
              "a.bucket = {1..3}",
              "a.bucket IN (1, {2..3})",
              "a.bucket <> {1..3}",
              "a.id > {0..9}",
              "a.id % 2 = 0",
              "a.v IS NOT NULL",
              "1 = 0");
    };
  }

  /** Rows that tie in this order are equal in every column. */
  String totalOrder() {
    List<String> columns = new ArrayList<>();
    for (String column : Subquery.COLUMNS.split(", ", -1)) {
      columns.add(dice.between(0, columns.size()), "a." + column + dice.pick("", " DESC"));
    }
    return "ORDER BY " + String.join(", ", columns);
  }

  /** Only one call depends on the order of rows, or two could break a tie differently. */
  String windowsOn(String table) {
    String partition = partition("a.k", "a.bucket", "a.rn");
    String ordered = " OVER (" + partition + totalOrder() + ")";
    String peers = " OVER (" + partition + dice.pick("ORDER BY a.v)", "ORDER BY a.rn DESC, a.k)");
    String columns =
        pick(
            "ROW_NUMBER()" + ordered + " AS rn, k, v",
            "NTILE({1..4})" + ordered + " AS rn, k, MIN(v)" + peers + " AS v",
            "RANK()" + peers + " AS rn, k, LAG(v)" + ordered + " AS v",
            "DENSE_RANK()" + peers + " AS rn, k, v",
            "COUNT(*)" + peers + " AS rn, k, v");
    String where = dice.oneIn(3) ? " WHERE " + condition() : "";
    return "SELECT id, bucket, " + columns + "\nFROM " + table + " AS a" + where;
  }

  Subquery query(String template, Subquery... inputs) {
    Placement placement =
        windowed && dice.oneIn(2)
            ? Placement.DERIVED_TABLE
            : dice.pick(List.of(Placement.WITH, Placement.WITH, Placement.WITH_COLUMN_LIST));
    return new Subquery(name(), placement, template, List.of(inputs));
  }

  private String name() {
    return "q" + ++count;
  }

  private Subquery partner(Subquery input, int depth) {
    String text = input.withClause() + input.body();
    boolean mayRepeat =
        grammar.repeatsSetOperations() || !(text.contains("INTERSECT") || text.contains("EXCEPT"));
    return depth <= 2 && dice.oneIn(3) && mayRepeat ? input : dice.oneIn(3) ? plain() : next(0);
  }

  private Subquery plain() {
    return query(
        "SELECT id, bucket, id %% 4 AS rn, %s AS k, %s AS v FROM %s WHERE id <= %d"
            .formatted(
                keyColumn(), dice.pick(value.columnNames()), dice.pick("t", "u"), MOST_ROWS));
  }

  private Subquery windowsOnTable() {
    Source table = new Sources(grammar, dice).table(dice.pick("t", "t", "t", "u"));
    // Proof: zero-date-in-recursion.
    table.values().replace(Kind.ZERO_DATE, table.values().get(Kind.DATE));
    Windows windows = new Windows(grammar, dice, table);
    String keyColumn = keyColumn();
    String partition = partition(keyColumn, "bucket", "tag");
    String order = "ORDER BY " + table.anyValue(dice).sql() + windows.direction();
    String rank =
        dice.pick("ROW_NUMBER() OVER (%s%s, id)", "RANK() OVER (%s%s)", "DENSE_RANK() OVER (%s%s)")
            .formatted(partition, order);
    String column = table.value(value, dice);
    String computed =
        dice.oneIn(3)
            ? windows.callOf(value)
            : dice.pick(
                column,
                "LEAD(%s) OVER (%sORDER BY id)".formatted(column, partition),
                "MAX(%s) OVER (%s)".formatted(column, partition));
    List<Select.Output> outputs =
        Stream.of("id", "bucket", rank + " AS rn", keyColumn + " AS k", computed + " AS v")
            .map(sql -> new Select.Output(sql, ""))
            .toList();
    Source rows =
        dataset.main().rows().size() > MOST_ROWS
            ? table.withWhere("WHERE id <= " + MOST_ROWS)
            : table;
    return query(new Select(false, outputs, rows, windows.named(), List.of(), "").sql());
  }

  private String partition(String... columns) {
    return dice.oneIn(6)
        ? ""
        : dice.several(1, 2, () -> dice.pick(columns)).stream()
            .distinct()
            .collect(joining(", ", "PARTITION BY ", " "));
  }

  private String keyLiteral() {
    return dice.pick(dataset.side().rows()).get(keyColumn());
  }

  private String keyInList() {
    List<String> literals = List.of(keyLiteral(), keyLiteral());
    return literals.contains("NULL") && !grammar.takesNullInList(key)
        ? "a.k IS NOT NULL"
        : "a.k IN (" + String.join(", ", literals) + ")";
  }

  private String grouped() {
    return pick(
            "SELECT MIN(id) AS id, bucket, COUNT(*) AS rn, k, MAX(v) AS v"
                + " FROM <0> AS a GROUP BY bucket, k",
            "SELECT MAX(id) AS id, COUNT(DISTINCT bucket) AS bucket, MIN(rn) AS rn, k, MIN(v) AS v"
                + " FROM <0> AS a GROUP BY k",
            "SELECT COUNT(id) AS id, MAX(bucket) AS bucket, rn, k, v"
                + " FROM <0> AS a GROUP BY k, v, rn")
        + pick("", "", " HAVING COUNT(*) > {0..2}", " HAVING MIN(a.id) % 2 = 1");
  }

  private String join() {
    String columns =
        dice.pick(
            "a.id, b.bucket, a.rn, a.k, b.v",
            "b.id, a.bucket, b.rn, b.k, a.v",
            "a.id, a.bucket, a.rn + b.rn AS rn, b.k, b.v");
    String on =
        pick(
            "a.k = b.k",
            "b.k = a.k AND b.rn <= {1..2}",
            "a.id = b.id",
            "a.bucket = b.bucket AND a.rn = b.rn + 1",
            "a.v = b.v AND a.id < b.id",
            "a.id = b.rn AND a.bucket = {1..3}",
            "a.id BETWEEN b.id AND b.id + 1");
    return "SELECT " + columns + "\n" + joined("<0> AS a", "<1> AS b", on, "k", "id", "bucket, rn");
  }

  private String joinWithTable() {
    String keyColumn = "b." + keyColumn();
    String columns =
        dice.pick(
            "b.id, a.bucket, a.rn, a.k, a.v", "a.id, b.bucket, a.rn, " + keyColumn + " AS k, a.v");
    String on =
        pick(
            "a.id = b.id",
            "a.bucket = b.id AND a.rn = 1",
            keyColumn + " = a.k AND b.id <= {1..9}",
            "a.k = " + keyColumn + " AND b.id <= {1..9}");
    return "SELECT " + columns + "\n" + joined("<0> AS a", dice.pick("t", "u") + " AS b", on, "id");
  }

  private String joined(String first, String second, String on, String... using) {
    boolean swap = dice.oneIn(2);
    String left = swap ? second : first;
    String right = swap ? first : second;
    String filter = dice.oneIn(3) ? condition() : "";
    if (dice.oneIn(6)) {
      return "FROM " + left + ", " + right + " WHERE " + on + prefixed(" AND ", filter);
    }
    String operator =
        dice.pick("JOIN", "LEFT JOIN", grammar.hasJoinExtras() ? "RIGHT JOIN" : "INNER JOIN");
    String match = dice.oneIn(4) ? "USING (" + dice.pick(using) + ")" : "ON " + on;
    return String.join(" ", "FROM", left, operator, right, match) + prefixed(" WHERE ", filter);
  }

  private static String prefixed(String keyword, String text) {
    return text.isEmpty() ? "" : keyword + text;
  }

  private String setOperation() {
    String operator =
        windowed
            ? dice.pick("UNION", "UNION ALL", "UNION ALL", "INTERSECT", "EXCEPT")
            : dice.pick("UNION", "UNION ALL");
    String left = windowed && dice.oneIn(3) ? windowsOn("<0>") : "SELECT * FROM <0> AS a";
    String right = "SELECT * FROM <1> AS a" + (dice.oneIn(2) ? " WHERE " + condition() : "");
    return String.join("\n", left, operator, right);
  }

  private String withSubquery() {
    String inner = " FROM <1> AS b";
    return pick(
        "SELECT * FROM <0> AS a WHERE " + subqueryCondition(inner),
        "SELECT * FROM <0> AS a WHERE " + subqueryOrCondition(inner),
        "SELECT id, bucket, (SELECT COUNT(*)%s WHERE b.k = a.k) AS rn, k, v FROM <0> AS a"
            .formatted(inner),
        "SELECT id, bucket, rn, k, (SELECT MAX(b.v)%s%s) AS v FROM <0> AS a"
            .formatted(inner, dice.pick("", " WHERE b.id < a.id")));
  }

  private String subqueryOrCondition(String from) {
    String left = subqueryCondition(from);
    return (grammar.takesRangeInSubqueryUnderOr() ? left : left.replace("b.rn <=", "b.rn ="))
        + " OR "
        + condition();
  }

  /** A condition on {@code a} that reads {@code b} from the given clause. */
  String subqueryCondition(String from) {
    if (windowed && grammar.comparesAnyKinds() && dice.oneIn(4)) {
      return pick(
          "EXISTS (SELECT 1" + from + " WHERE b.rn = a.k)",
          "EXISTS (SELECT 1" + from + " WHERE b.k < a.rn AND b.id = a.id)",
          "a.k IN (SELECT b.rn" + from + " WHERE b.bucket = a.bucket)",
          "a.k > (SELECT MIN(b.rn)" + from + ")");
    }
    return pick(
        "a.id IN (SELECT b.id" + from + " WHERE b.rn <= {1..2})",
        "a.k IN (SELECT b.k" + from + " WHERE b.rn = 2)",
        "a.v NOT IN (SELECT b.v" + from + " WHERE b.rn = 1)",
        "(a.bucket, a.id) IN (SELECT b.bucket, b.rn" + from + ")",
        "a.id IN (SELECT b.rn" + from + " WHERE b.bucket = a.bucket)",
        "EXISTS (SELECT 1" + from + " WHERE b.k = a.k AND b.rn > {0..2})",
        "NOT EXISTS (SELECT 1" + from + " WHERE b.id = a.id + 1 AND b.rn = 1)",
        "EXISTS (SELECT 1" + from + " WHERE b.rn > {1..9})",
        "a.id >= (SELECT MAX(b.rn)" + from + ")");
  }

  private String withCorrelatedWindow() {
    String rows =
        " FROM u AS b WHERE "
            + dice.pick("b.bucket = a.bucket", "b." + keyColumn() + " = a.k", "b.id <= a.rn");
    String rank = "SELECT RANK() OVER (ORDER BY b.tag, b.bucket) AS r";
    // MySQL 8.4 takes no window directly in a correlated IN.
    String ranks =
        grammar.hasStandardExtras() ? rank + rows : "SELECT r FROM (" + rank + rows + ") AS c";
    return dice.pick(
        "SELECT * FROM <0> AS a WHERE a.rn IN (" + ranks + ")",
        "SELECT * FROM <0> AS a WHERE EXISTS (SELECT 1 FROM ("
            + rank
            + rows
            + ") AS c WHERE r > 1)",
        "SELECT id, bucket, ("
            + rank
            + rows
            + " ORDER BY b.id DESC LIMIT 1) AS rn, k, v"
            + " FROM <0> AS a");
  }

  private String recursion() {
    return String.join(
        "\n",
        "SELECT id, bucket, 1, k, v FROM <0> AS a WHERE " + condition(),
        dice.pick("UNION", "UNION ALL"),
        pick(
            "SELECT id, bucket, rn + 1, k, v FROM <self> WHERE rn < {1..3}",
            "SELECT a.id, a.bucket, a.rn + 1, a.k, a.v FROM <self> AS a"
                + " JOIN u AS b ON b.id = a.rn AND b.bucket <> a.bucket"));
  }
}
