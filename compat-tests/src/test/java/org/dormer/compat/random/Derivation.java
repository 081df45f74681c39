package org.dormer.compat.random;

import static java.util.stream.Collectors.joining;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A text, with the choices that derive it from {@link Productions}. An alternative may hold:
 *
 * <ul>
 *   <li>{@code {name}}: an alternative of that section.
 *   <li>{@code {a.name}}: the same, with {@code a.} for each {@code ~} in it. {@code {.name}} drops
 *       them.
 *   <li>{@code {=name}}: the one alternative that the whole text shares.
 *   <li>{@code {@name}}: the name of a WITH query, which all uses in one query share. {@code
 *       {with}} marks the place of the WITH clause.
 *   <li>{@code {1..9}}: a number, marked as one of the {@link Parameters}.
 * </ul>
 *
 * @param choices by the path of placeholders that leads to each, such as {@code /0:rows/1:limit}
 */
record Derivation(Productions grammar, String start, Map<String, Integer> choices, String text) {
  private static final Pattern PLACEHOLDER =
      Pattern.compile("\\{(?:(\\w?)\\.)?([=@]?)([a-z-]+|(\\d+)\\.\\.(\\d+))}");

  /** How often a section may lie within itself, and how long a chain of WITH queries may be. */
  private static final int DEPTH = 2;

  static Derivation random(Productions grammar, String start, Dice dice) {
    return new Expansion(grammar, Map.of(), count -> dice.between(0, count - 1)).from(start);
  }

  /** The same shape, which can use the same plan. */
  Derivation withOtherNumbers(Dice dice) {
    Map<String, Integer> shape = new HashMap<>(choices);
    shape.keySet().removeIf(path -> path.matches(".*\\.\\.\\d+"));
    return new Expansion(grammar, shape, count -> dice.between(0, count - 1)).from(start);
  }

  /** Shorter texts, the shortest first: a part gives way to one within it, or to a simpler one. */
  Stream<Derivation> simpler() {
    return choices.keySet().stream()
        .flatMap(path -> Stream.concat(hoisted(path), earlier(path)))
        .map(other -> new Expansion(grammar, other, count -> 0).from(start))
        .filter(other -> other.text.length() < text.length())
        .sorted(Comparator.comparingInt(other -> other.text.length()))
        .distinct();
  }

  private Stream<Map<String, Integer>> earlier(String path) {
    return Stream.iterate(
            0, choice -> choice < Math.min(choices.get(path), 8), choice -> choice + 1)
        .map(
            choice -> {
              Map<String, Integer> other = new HashMap<>(choices);
              other.put(path, choice);
              return other;
            });
  }

  private Stream<Map<String, Integer>> hoisted(String path) {
    String section = path.substring(path.lastIndexOf(':'));
    return choices.keySet().stream()
        .filter(inner -> inner.endsWith(section))
        .filter(inner -> inner.startsWith(path + "/") || inner.startsWith("@"))
        .map(
            inner -> {
              Map<String, Integer> other = new HashMap<>(choices);
              choices.forEach(
                  (each, choice) -> {
                    if ((each + "/").startsWith(inner + "/")) {
                      other.put(path + each.substring(inner.length()), choice);
                    }
                  });
              return other;
            });
  }

  private static final class Expansion {
    private final Productions grammar;
    private final Map<String, Integer> given;
    private final IntUnaryOperator draw;
    private final Map<String, Integer> made = new LinkedHashMap<>();
    private final Map<String, String> withQueries = new LinkedHashMap<>();

    Expansion(Productions grammar, Map<String, Integer> given, IntUnaryOperator draw) {
      this.grammar = grammar;
      this.given = given;
      this.draw = draw;
    }

    Derivation from(String start) {
      String body = section(start, ":" + start, 0);
      String with =
          withQueries.isEmpty()
              ? ""
              : withQueries.entrySet().stream()
                  .map(query -> query.getKey() + " AS (" + query.getValue() + ")")
                  .collect(joining(",\n", "WITH ", "\n"));
      return new Derivation(grammar, start, made, body.replace("{with}", with));
    }

    /**
     * @param level how many WITH queries lie between the statement and this part
     */
    private String section(String name, String path, int level) {
      List<String> alternatives = grammar.sections().get(name);
      boolean tooDeep =
          Collections.frequency(List.of(path.split("/?\\d*:", -1)), name) + level > DEPTH
              && alternatives.stream().anyMatch(alternative -> alternative.contains("{@"));
      String chosen = alternatives.get(choose(path, tooDeep ? 1 : alternatives.size()));
      Map<String, Integer> seen = new HashMap<>();
      return PLACEHOLDER
          .matcher(chosen)
          .replaceAll(
              part -> {
                String step = seen.merge(part.group(3), 1, Integer::sum) + ":" + part.group(3);
                String text = placeholder(part, path + "/" + step, level);
                String table = part.group(1);
                return Matcher.quoteReplacement(
                    table == null ? text : text.replace("~", table.isEmpty() ? "" : table + "."));
              });
    }

    private String placeholder(MatchResult part, String path, int level) {
      String name = part.group(3);
      if (name.equals("with")) {
        return part.group();
      } else if (part.group(4) != null) {
        int least = Integer.parseInt(part.group(4));
        return Parameters.mark(least + choose(path, Integer.parseInt(part.group(5)) - least + 1));
      }
      return switch (part.group(2)) {
        case "=" -> section(name, "=:" + name, 0);
        case "@" -> withQuery(name, level + 1);
        default -> section(name, path, level);
      };
    }

    private String withQuery(String section, int level) {
      String name = section.substring(0, 1) + level;
      if (!withQueries.containsKey(name)) {
        withQueries.put(name, section(section, "@" + name + ":" + section, level));
      }
      return name;
    }

    private int choose(String path, int count) {
      return made.computeIfAbsent(
          path, key -> given.containsKey(key) ? given.get(key) % count : draw.applyAsInt(count));
    }
  }
}
