package org.dormer.compat.random;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Draws everything from FROM to HAVING. */
final class Sources {
  private final Grammar grammar;
  private final Dice dice;

  Sources(Grammar grammar, Dice dice) {
    this.grammar = grammar;
    this.dice = dice;
  }

  Source next() {
    return switch (dice.between(1, 12)) {
      case 1, 2 -> filtered(join());
      case 3 -> filtered(table("(SELECT * FROM t WHERE id % 5 <> 0) AS t"));
      case 4, 5 -> grouped(filtered(dice.oneIn(4) ? join() : table("t")));
      case 6 -> grammar.hasRollup() ? rolledUp(filtered(table("t"))) : table("t");
      default -> filtered(table("t"));
    };
  }

  Source table(String from) {
    return new Source(from, "", "", columns(""), List.of("id"), List.of("*", "t.*"));
  }

  private Source join() {
    String from =
        dice.pick(
            "t JOIN u ON t.bucket = u.bucket",
            "t JOIN u USING (tag)",
            "t LEFT JOIN u ON u.id = t.a_integer",
            "t LEFT JOIN u ON t.a_folded_text = u.a_folded_text AND u.id < 3",
            "u LEFT JOIN t ON t.a_integer = u.a_integer");
    return new Source(
        from, "", "", columns("t.", "u."), List.of("t.id", "u.id"), List.of("*", "u.*"));
  }

  private Map<Kind, List<String>> columns(String... qualifiers) {
    Map<Kind, List<String>> columns = new EnumMap<>(Kind.class);
    for (Kind kind : grammar.domains.keySet()) {
      columns.put(
          kind,
          Stream.of(qualifiers)
              .flatMap(table -> kind.columnNames().stream().map(name -> table + name))
              .toList());
    }
    return columns;
  }

  private Source filtered(Source source) {
    return switch (dice.between(1, 10)) {
      case 1, 2 -> source.withWhere("WHERE " + condition(source));
      case 3 -> source.withWhere("WHERE " + source.unique().get(0) + " > [[2]]");
      case 4 ->
          source.withWhere(
              dice.pick(
                  "WHERE t.bucket IN (SELECT s.bucket FROM u AS s)",
                  "WHERE NOT EXISTS (SELECT 1 FROM u AS s WHERE s.id = t.a_integer)",
                  "WHERE t.id >= (SELECT MAX(s.bucket) FROM u AS s)"));
      default -> source;
    };
  }

  private Source grouped(Source rows) {
    Map<Kind, List<String>> values = aggregates(rows);
    if (dice.oneIn(10)) {
      return new Source(rows.from(), rows.where(), "", values, List.of("COUNT(*)"), List.of());
    }
    List<Expression> keys = dice.several(1, 2, () -> rows.anyValue(dice));
    keys.forEach(key -> values.get(key.kind()).add(key.kind().canonical(key.sql())));
    return groups(rows, values, keys.stream().map(Expression::sql).distinct().toList(), "");
  }

  /** The keys are never NULL, or a total could not be told from a group. */
  private Source rolledUp(Source rows) {
    Map<Kind, List<String>> values = aggregates(rows);
    values.get(Kind.INTEGER).add("bucket");
    // Proof: zero-date-under-rollup.
    values.put(Kind.ZERO_DATE, values.get(Kind.DATE));
    List<String> keys =
        dice.pick(List.of(List.of("bucket"), List.of("bucket", "tag"), List.of("tag", "bucket")));
    return groups(rows, values, keys, " WITH ROLLUP");
  }

  private Source groups(
      Source rows, Map<Kind, List<String>> values, List<String> keys, String modifier) {
    String grouping = "GROUP BY " + String.join(", ", keys) + modifier;
    if (dice.oneIn(3)) {
      grouping +=
          dice.pick(
              " HAVING COUNT(*) > [[1]]", " HAVING MAX(t.id) % 3 <> 0", " HAVING MIN(t.id) > 1");
    }
    return new Source(rows.from(), rows.where(), grouping, values, keys, List.of());
  }

  private Map<Kind, List<String>> aggregates(Source rows) {
    Map<Kind, List<String>> values = new EnumMap<>(Kind.class);
    for (Kind kind : rows.values().keySet()) {
      String extreme = dice.pick("MIN(", "MAX(") + rows.value(kind, dice) + ")";
      // Proof: float-minimum.
      String value = kind == Kind.FLOAT ? "(" + extreme + " + 0e0)" : kind.canonical(extreme);
      values.put(kind, new ArrayList<>(List.of(value)));
    }
    // Proof: json-minimum.
    values.replace(Kind.JSON, new ArrayList<>(List.of("CAST(COUNT(*) AS JSON)")));
    values.get(Kind.INTEGER).add("COUNT(*)");
    values.get(Kind.INTEGER).add("COUNT(DISTINCT " + rows.value(Kind.FOLDED_TEXT, dice) + ")");
    values.get(grammar.integerSum()).add("SUM(" + rows.value(Kind.INTEGER, dice) + ")");
    values.get(Kind.REAL).add("SUM(" + rows.value(Kind.REAL, dice) + ")");
    return values;
  }

  private String condition(Source source) {
    return Expressions.over(source, grammar, dice).of(Kind.CONDITION, 2);
  }
}
