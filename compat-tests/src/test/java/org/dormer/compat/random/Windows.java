package org.dormer.compat.random;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Draws the window calls of one SELECT, and collects the windows that they name. */
final class Windows {
  private record Window(String partition, String order, String frame, boolean totallyOrdered) {}

  private final Grammar grammar;
  private final Dice dice;
  private final Source source;
  private final Expressions scalars;
  private final Frames frames;
  private final List<Window> used = new ArrayList<>();
  private final Map<String, String> namesByDefinition = new LinkedHashMap<>();

  Windows(Grammar grammar, Dice dice, Source source) {
    this.grammar = grammar;
    this.dice = dice;
    this.source = source;
    scalars = Expressions.over(source, grammar, dice);
    frames = new Frames(grammar, dice, scalars);
  }

  Expression anyCall() {
    return dice.oneIn(25)
        ? valueAmongPeers()
        : call(dice.pick(dice.pick(grammar.functions.values())));
  }

  String callOf(Kind kind) {
    return call(dice.pick(
            grammar.functions.values().stream()
                .flatMap(List::stream)
                .filter(function -> function.rule().result() == kind)
                .toList()))
        .sql();
  }

  /** The entries of the WINDOW clause, each after the one that it inherits from. */
  List<Select.NamedWindow> named() {
    return namesByDefinition.entrySet().stream()
        .map(entry -> new Select.NamedWindow(entry.getValue(), entry.getKey()))
        .toList();
  }

  String direction() {
    return dice.pick("", "", " ASC", " DESC", " DESC")
        + (grammar.hasStandardExtras() ? dice.pick("", "", " NULLS FIRST", " NULLS LAST") : "");
  }

  private Expression call(Grammar.Function function) {
    Role role = function.role();
    Kind kind = function.rule().result();
    String sql = scalars.fill(function.rule().template(), 1);
    if (role.isAggregate() && grammar.hasStandardExtras() && dice.oneIn(4)) {
      sql += " FILTER (WHERE " + scalars.of(Kind.CONDITION, 1) + ")";
    }
    sql += " OVER " + spell(windowFor(role));
    return new Expression(role.isAggregate() ? kind.canonical(sql) : sql, kind);
  }

  /** Ties may stay unbroken where the value is the sort key, since peers then look alike. */
  private Expression valueAmongPeers() {
    String key = source.value(Kind.INTEGER, dice);
    String call = dice.pick("FIRST_VALUE(%s)", "LAST_VALUE(%s)", "NTH_VALUE(%s, 3)").formatted(key);
    String frame = dice.oneIn(2) ? frames.measured(Kind.INTEGER) : frameOfPeers();
    Window window = new Window(partition(), orderBy(List.of(key)), frame, false);
    return new Expression(call + " OVER " + spell(window), Kind.INTEGER);
  }

  private Window windowFor(Role role) {
    if (role == Role.RUNNING_AGGREGATE) {
      Window window = totallyOrdered(false);
      return new Window(window.partition, window.order, frames.growing(), true);
    }
    List<Window> suitable =
        used.stream().filter(window -> window.totallyOrdered || !role.needsTotalOrder()).toList();
    if (!suitable.isEmpty() && dice.oneIn(3)) {
      return dice.pick(suitable);
    }
    boolean framed = role.usesFrame() ? !dice.oneIn(5) : dice.oneIn(10);
    Window window =
        role.needsTotalOrder() || dice.oneIn(3) ? totallyOrdered(framed) : withTies(framed);
    used.add(window);
    return window;
  }

  private Window totallyOrdered(boolean framed) {
    if (framed && source.unique().equals(List.of("id")) && dice.oneIn(6)) {
      return new Window(partition(), orderBy(source.unique()), frames.measured(Kind.INTEGER), true);
    }
    List<String> keys = new ArrayList<>(dice.several(0, 2, this::key));
    keys.addAll(source.unique());
    String frame = !framed ? "" : dice.oneIn(4) ? frameOfPeers() : frames.counted("ROWS");
    return new Window(partition(), orderBy(keys), frame, true);
  }

  private Window withTies(boolean framed) {
    if (framed && dice.oneIn(2)) {
      Kind kind = dice.pick(grammar.rangeOffsets.keySet());
      String order = orderBy(List.of(scalars.of(kind, 1)));
      return new Window(partition(), order, frames.measured(kind), false);
    }
    if (dice.oneIn(4)) {
      return new Window(partition(), "", framed ? frames.ofPeers() : "", false);
    }
    String order = orderBy(dice.several(1, 2, this::key));
    return new Window(partition(), order, framed ? frameOfPeers() : "", false);
  }

  private String frameOfPeers() {
    return grammar.hasStandardExtras() && !dice.oneIn(3)
        ? frames.counted("GROUPS")
        : frames.ofPeers();
  }

  private String partition() {
    List<String> keys = dice.several(0, dice.oneIn(4) ? 2 : 1, this::key);
    return keys.isEmpty() ? "" : "PARTITION BY " + String.join(", ", keys);
  }

  private String orderBy(List<String> keys) {
    return keys.stream().map(key -> key + direction()).collect(joining(", ", "ORDER BY ", ""));
  }

  private String key() {
    return switch (dice.between(1, 8)) {
      case 1 -> scalars.of(Kind.CONDITION, 0);
      case 2 -> dice.pick(source.unique());
      default -> scalars.of(dice.pick(source.values().keySet()), 1);
    };
  }

  private String spell(Window window) {
    return switch (dice.between(1, 8)) {
      case 1, 2 -> name(window.partition, window.order, window.frame);
      case 3 -> "(" + words(name(window.partition, window.order), window.frame) + ")";
      case 4 -> "(" + words(name(window.partition), window.order, window.frame) + ")";
      case 5 -> name(name(window.partition), window.order, window.frame);
      default -> "(" + words(window.partition, window.order, window.frame) + ")";
    };
  }

  private String name(String... clauses) {
    return namesByDefinition.computeIfAbsent(
        words(clauses), definition -> "w" + (namesByDefinition.size() + 1));
  }

  private static String words(String... clauses) {
    return Stream.of(clauses).filter(clause -> !clause.isEmpty()).collect(joining(" "));
  }
}
