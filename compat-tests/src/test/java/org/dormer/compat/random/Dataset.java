package org.dormer.compat.random;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The table {@code t} and a small one, {@code u}, to join it with. Both have a unique {@code id},
 * the columns {@code bucket} and {@code tag} that are never NULL, and two columns of each kind.
 */
record Dataset(Table main, Table side) {
  static Dataset random(Grammar grammar, Dice dice) {
    Map<String, String> types = new LinkedHashMap<>();
    Map<String, List<String>> literals = new LinkedHashMap<>();
    types.put("id", dice.pick("INTEGER PRIMARY KEY", "INTEGER NOT NULL", "BIGINT NOT NULL"));
    types.put("bucket", "INTEGER NOT NULL");
    literals.put("bucket", List.of("1", "2", "3"));
    types.put("tag", "VARCHAR(5) NOT NULL");
    literals.put("tag", List.of("'east'", "'West'"));
    grammar.domains.forEach(
        (kind, domains) -> {
          Domain domain = dice.pick(domains);
          List<String> choices = new ArrayList<>(domain.literals());
          choices.addAll(Collections.nCopies(dice.pick(List.of(0, 1, 2, 2, 3, 20)), "NULL"));
          for (String column : kind.columnNames()) {
            types.put(column, domain.type());
            literals.put(column, choices);
          }
        });
    return new Dataset(
        new Table(
            "t",
            types,
            rows(dice.pick(grammar.rowCounts()), literals, dice),
            indexes(types, 8, grammar, dice)),
        new Table(
            "u",
            types,
            rows(dice.between(2, 5), literals, dice),
            indexes(types, 2, grammar, dice)));
  }

  private static List<String> indexes(
      Map<String, String> types, int most, Grammar grammar, Dice dice) {
    List<String> keys =
        types.keySet().stream()
            .flatMap(column -> grammar.indexKey(column, types.get(column)).stream())
            .toList();
    return dice
        .several(0, most, () -> dice.pick("", "", "bucket, ", "tag, ") + dice.pick(keys))
        .stream()
        .filter(index -> !index.matches("(\\w+), \\1"))
        .toList();
  }

  List<String> setUp(Grammar grammar) {
    return Stream.of(main, side).flatMap(table -> table.setUp(grammar).stream()).toList();
  }

  /** The same rows, stored backwards and without secondary indexes. */
  Dataset forOracle() {
    return new Dataset(reversed(main), reversed(side)).withoutIndexes();
  }

  private Dataset withoutIndexes() {
    return new Dataset(main.withIndexes(List.of()), side.withIndexes(List.of()));
  }

  /** Datasets with less in them, the boldest cut first. */
  Stream<Dataset> simpler(String sql) {
    Dataset narrow = new Dataset(main.withOnlyColumnsOf(sql), side.withOnlyColumnsOf(sql));
    Dataset alone = new Dataset(main, side.withRows(List.of()));
    int size = main.rows().size();
    Stream<Dataset> shorter =
        IntStream.iterate(size / 2, cut -> cut > 0, cut -> cut / 2)
            .boxed()
            .flatMap(
                cut ->
                    IntStream.range(0, size / cut).mapToObj(i -> without(i * cut, (i + 1) * cut)));
    return Stream.concat(
        Stream.of(narrow, alone, withoutIndexes()).filter(other -> !other.equals(this)), shorter);
  }

  private Dataset without(int start, int end) {
    List<Map<String, String>> rows = new ArrayList<>(main.rows());
    rows.subList(start, end).clear();
    return new Dataset(main.withRows(rows), side);
  }

  private static Table reversed(Table table) {
    List<Map<String, String>> rows = new ArrayList<>(table.rows());
    Collections.reverse(rows);
    return table.withRows(rows);
  }

  private static List<Map<String, String>> rows(
      int count, Map<String, List<String>> literals, Dice dice) {
    List<Map<String, String>> rows = new ArrayList<>();
    for (int id = 1; id <= count; id++) {
      Map<String, String> row = new LinkedHashMap<>();
      row.put("id", Integer.toString(id));
      literals.forEach((column, choices) -> row.put(column, dice.pick(choices)));
      rows.add(dice.between(0, rows.size()), row);
    }
    return rows;
  }
}
