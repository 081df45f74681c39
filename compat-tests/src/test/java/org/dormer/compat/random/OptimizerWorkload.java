package org.dormer.compat.random;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The statements of {@code optimizer.grammar}, on tables with random keys, ties and indexes.
 *
 * @param sizes of the tables
 * @param tags of the grammar, apart from those that follow from the size
 */
record OptimizerWorkload(String name, List<Integer> sizes, int statements, Set<String> tags)
    implements Generator {
  /** Beyond this many rows, no statement may take quadratic time. */
  private static final int SMALL = 40;

  /** Beyond this many rows, Dormer may have an index find those that it needs. */
  private static final int FEW = 1_000;

  private static final List<String> INDEXES =
      List.of(
          "p",
          "o",
          "s",
          "p, o",
          "p, id",
          "o DESC",
          "o, v",
          "s, o",
          "v",
          "p, s, o",
          "o, id",
          "p, o, id, s, v",
          "s, id");

  private static final List<String> TEXTS =
      List.of("'a'", "'A'", "'a '", "'ab'", "'b'", "'B'", "'b '", "''", "'_'", "'10'", "NULL");

  /** Its text reads {@code a} for Dormer and {@code b} for the oracle in {@code <<a::b>>}. */
  record Statement(Derivation derivation, String version) implements Generated {
    @Override
    public String sql() {
      return derivation.text().replaceAll("<<(.*?)::(.*?)>>", version);
    }

    @Override
    public Statement forOracle() {
      return new Statement(derivation, "$2");
    }

    @Override
    public boolean isOrdered() {
      return contents() == null && sql().matches("(?s).* ORDER BY [^()]*");
    }

    @Override
    public Stream<Statement> simpler() {
      return derivation.simpler().map(other -> new Statement(other, version));
    }

    @Override
    public List<String> reset() {
      return contents() == null
          ? List.of()
          : List.of(
              "CREATE TABLE IF NOT EXISTS w (id INTEGER PRIMARY KEY, p INT, o INT, v INT)",
              "DELETE FROM w",
              "INSERT INTO w SELECT id, p, o, v FROM t");
    }

    @Override
    public String contents() {
      return derivation.start().equals("write") ? "SELECT * FROM w" : null;
    }
  }

  @Override
  public List<Trial> trials(Grammar grammar, Dice dice) {
    int size = dice.pick(sizes);
    Set<String> all = new HashSet<>(tags);
    all.add(size <= SMALL ? "small" : "large");
    Productions productions = Productions.read("optimizer.grammar", all);
    String text =
        dice.pick(
            grammar.domains.get(Kind.FOLDED_TEXT).stream().map(Domain::type).distinct().toList());
    Dataset dataset =
        new Dataset(table("t", size, text, dice), table("u", dice.oneIn(2) ? size : 8, text, dice));
    List<Trial> trials = new ArrayList<>();
    Derivation last = null;
    while (trials.size() < statements) {
      last =
          last != null && dice.oneIn(6)
              ? last.withOtherNumbers(dice)
              : Derivation.random(productions, start(dice), dice);
      trials.add(new Trial(dataset, new Statement(last, "$1"), dice.oneIn(3)));
    }
    return trials;
  }

  private String start(Dice dice) {
    if (name.equals("indexed")) {
      return "indexed-query";
    }
    return dice.oneIn(7) ? "write" : "query";
  }

  private static Table table(String name, int size, String text, Dice dice) {
    Map<String, String> types = new LinkedHashMap<>();
    types.put("id", dice.pick("INTEGER PRIMARY KEY", "INT PRIMARY KEY", "INT NOT NULL"));
    types.put("p", "INT");
    types.put("s", text);
    // A unique key may still have many NULLs.
    boolean unique = dice.oneIn(5);
    types.put("o", unique ? "INT UNIQUE" : "INT");
    types.put("v", "INT");
    int partitions = dice.pick(List.of(3, 5, size / 4, size * 4));
    int peerGroups = dice.pick(List.of(2, 6, size / 3));
    if (size > FEW && !dice.oneIn(4)) {
      partitions = dice.pick(List.of(5, 30));
      peerGroups = dice.pick(List.of(size / 3, size * 4));
    }
    List<Map<String, String>> rows = new ArrayList<>();
    for (int id = 1; id <= size; id++) {
      rows.add(
          dice.between(0, rows.size()),
          Map.of(
              "id", Integer.toString(id),
              "p", orNull(dice.between(0, partitions), dice),
              "s", dice.pick(TEXTS),
              "o", orNull(unique ? size - id : dice.between(0, peerGroups), dice),
              "v", orNull(dice.between(-2, 9), dice)));
    }
    List<String> indexes =
        size > FEW
            ? INDEXES.stream().filter(index -> !dice.oneIn(3)).toList()
            : dice.several(0, 3, () -> dice.pick(INDEXES.subList(0, 9)));
    return new Table(name, types, rows, indexes);
  }

  private static String orNull(int value, Dice dice) {
    return dice.oneIn(12) ? "NULL" : Integer.toString(value);
  }
}
