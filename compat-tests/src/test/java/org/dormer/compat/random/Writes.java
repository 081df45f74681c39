package org.dormer.compat.random;

import java.util.List;

/** Draws one write to {@code w}, a table with the columns of a {@link Subquery}. */
final class Writes {
  private static final String DROP = "DROP TABLE IF EXISTS w";

  private final Grammar grammar;
  private final Dice dice;
  private final Subqueries queries;
  private final List<String> refill;
  private final String contents;

  Writes(Grammar grammar, Dice dice, Dataset dataset) {
    this.grammar = grammar;
    this.dice = dice;
    queries = new Subqueries(grammar, dice, dataset, List.of(Kind.INTEGER));
    String key = queries.keyColumn();
    refill =
        List.of(
            DROP,
            "CREATE TABLE w (id BIGINT, bucket BIGINT, rn BIGINT, k %s, v BIGINT)"
                .formatted(dataset.main().types().get(key)),
            "INSERT INTO w SELECT id, bucket, id %% 3, %s, a_integer FROM t WHERE id <= %d"
                .formatted(key, Subqueries.MOST_ROWS));
    contents = "SELECT id, bucket, rn, " + queries.key().canonical("k") + " AS shown, v FROM w";
  }

  Write next() {
    return switch (dice.between(1, grammar.hasJoinExtras() ? 8 : 6)) {
      case 1 -> new Write(List.of(DROP), "CREATE TABLE w AS ", select(otherRows()), contents);
      case 2 -> new Write(refill, "INSERT INTO w ", select(anyRows()), contents);
      case 3 -> change("DELETE FROM w WHERE id IN (" + ids() + ")", anyRows());
      case 4 -> change("UPDATE w SET rn = rn + {0..2} WHERE id IN (" + ids() + ")", anyRows());
      case 5 ->
          change(
              dice.pick("DELETE FROM w", "UPDATE w SET v = {0..3}")
                  + " WHERE "
                  + queries.subqueryCondition(" FROM <0> AS b").replace("a.", "w."),
              otherRows());
      case 6 ->
          change(
              "UPDATE w SET v = (SELECT MAX(a.rn) FROM <0> AS a WHERE a.id = w.id)", otherRows());
      case 7 ->
          change(
              dice.pick(
                  "DELETE w FROM w JOIN <0> AS a ON a.id = w.id WHERE " + queries.condition(),
                  "UPDATE w JOIN <0> AS a ON a.k = w.k SET w.rn = 7 WHERE " + queries.condition()),
              anyRows());
      default -> // Only here has each row of w one partner at most.
          change(
              "UPDATE w %s <0> AS a USING (id) SET w.rn = a.rn, w.v = a.v"
                  .formatted(dice.pick("JOIN", "LEFT JOIN")),
              ownRows());
    };
  }

  private Write change(String template, Subquery input) {
    return new Write(refill, "", Subquery.root(queries.pick(template), input), contents);
  }

  private Subquery select(Subquery input) {
    return Subquery.root(
        dice.pick(
            "SELECT * FROM <0> AS a",
            "SELECT * FROM <0> AS a WHERE " + queries.condition(),
            queries.windowsOn("<0>")),
        input);
  }

  private String ids() {
    return "SELECT a.id FROM <0> AS a WHERE " + queries.condition();
  }

  private Subquery anyRows() {
    return dice.oneIn(2) ? ownRows() : otherRows();
  }

  private Subquery ownRows() {
    return queries.query(queries.windowsOn("w"));
  }

  private Subquery otherRows() {
    return queries.next(dice.between(0, 2));
  }
}
