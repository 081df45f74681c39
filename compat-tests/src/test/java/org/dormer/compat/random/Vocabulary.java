package org.dormer.compat.random;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Ordinary queries over one column of every type, which mix those types freely. They come from a
 * file of sections, each a {@code [name]} and its alternatives, one to a line.
 *
 * <p>In an alternative, {@code {name}} stands for one of another section. A section of values also
 * has the columns that are declared in {@code [name columns]}, as {@code name | type | literals}.
 * {@code {column}} is any of those, {@code {literal}} is one that the last column may hold, and
 * {@code {t.name}} takes its columns from the table {@code t}. {@code <<a::b>>} reads {@code a} in
 * the plain query and {@code b} in the one with a window.
 */
final class Vocabulary {
  /** Two queries that must have the same answer. */
  record Pair(String plain, String windowed) {}

  private record Column(String name, String family, Domain domain) {}

  private static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\w+\\.)?([a-z]+)}");
  private static final Pattern VERSIONS = Pattern.compile("<<(.*?)::(.*?)>>");
  private static final Pattern TABLE = Pattern.compile("@([tu])\\b");
  private static final String COLUMNS = " columns";
  private static final int DEPTH = 3;

  private final Map<String, List<String>> sections = new LinkedHashMap<>();
  private final List<Column> columns = new ArrayList<>();

  Vocabulary(String text) {
    String section = "";
    for (String line : text.lines().filter(line -> !line.matches("\\s*(--.*)?")).toList()) {
      if (line.matches("\\[[a-z ]+]")) {
        section = line.substring(1, line.length() - 1);
      } else if (section.endsWith(COLUMNS)) {
        List<String> parts = List.of(line.split(" \\| ", -1));
        Domain domain = new Domain(parts.get(1), List.of(parts.get(2).split("\\|", -1)));
        columns.add(new Column(parts.get(0), section.replace(COLUMNS, ""), domain));
      } else {
        sections.computeIfAbsent(section, name -> new ArrayList<>()).add(line);
      }
    }
  }

  /** Makes the tables {@code t} and {@code u}. */
  List<String> setUp(Dice dice) {
    return Stream.concat(table("t", 9, dice), table("u", 4, dice)).toList();
  }

  private Stream<String> table(String name, int rows, Dice dice) {
    return Stream.of(
        "DROP TABLE IF EXISTS " + name,
        columns.stream()
            .map(column -> column.name() + " " + column.domain().type())
            .collect(
                joining(", ", "CREATE TABLE " + name + " (id INTEGER PRIMARY KEY, g INT, ", ")")),
        IntStream.rangeClosed(1, rows)
            .mapToObj(
                id ->
                    columns.stream()
                        .map(column -> value(column.domain(), dice))
                        .collect(joining(", ", "(" + id + ", " + id % 3 + ", ", ")")))
            .collect(joining(",\n", "INSERT INTO " + name + " VALUES\n", "")),
        "CREATE INDEX %s_key ON %1$s (g, id)".formatted(name));
  }

  private static String value(Domain domain, Dice dice) {
    return !domain.type().contains("NOT NULL") && dice.oneIn(6)
        ? "NULL"
        : dice.pick(domain.literals());
  }

  /** One of the section {@code query}, in which {@code @t} is a table that may get a window. */
  Pair next(Dice dice) {
    String sql = new Expansion(dice).of("query", "", 0);
    String plain = TABLE.matcher(VERSIONS.matcher(sql).replaceAll("$1")).replaceAll("$1");
    String windowed =
        TABLE
            .matcher(VERSIONS.matcher(sql).replaceAll("$2"))
            .replaceAll("(SELECT *, ROW_NUMBER() OVER () n FROM $1) $1");
    boolean excluded =
        sections.getOrDefault("excluded", List.of()).stream()
            .anyMatch(shape -> Pattern.compile(shape).matcher(windowed).find());
    return excluded ? next(dice) : new Pair(plain, windowed);
  }

  private final class Expansion {
    private final Dice dice;
    private Column last;

    Expansion(Dice dice) {
      this.dice = dice;
      this.last = dice.pick(columns);
    }

    String of(String section, String table, int depth) {
      List<Column> family = columns.stream().filter(c -> c.family().equals(section)).toList();
      if (section.equals("literal")) {
        return dice.pick((dice.oneIn(4) ? dice.pick(columns) : last).domain().literals());
      } else if (section.equals("same")) {
        return column(last, table);
      } else if (section.equals("column") || (!family.isEmpty() && dice.oneIn(12))) {
        return column(dice.pick(columns), table);
      } else if (!family.isEmpty() && dice.between(1, DEPTH) < depth) {
        return column(dice.pick(family), table);
      }
      List<String> choices = sections.get(section);
      String choice = dice.pick(choices);
      // What merely chooses among sections adds no depth.
      int next = PLACEHOLDER.matcher(choice).matches() ? depth : depth + 1;
      return PLACEHOLDER
          .matcher(choice)
          .replaceAll(
              part ->
                  Matcher.quoteReplacement(
                      of(part.group(2), part.group(1) == null ? table : part.group(1), next)));
    }

    /** The table {@code w} has each column as the result of a window. */
    private String column(Column column, String table) {
      last = column;
      return table.equals("w.")
          ? "<<%s::%s(%1$s) OVER (PARTITION BY id)>>"
              .formatted(column.name(), dice.pick("FIRST_VALUE", "FIRST_VALUE", "MAX"))
          : table + column.name();
    }
  }
}
