package org.dormer.compat.random;

import java.util.List;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Draws scalar expressions by filling in the grammar's rules. */
final class Expressions {
  private static final Pattern PLACEHOLDER =
      Pattern.compile("\\{(?:([A-Z_]+)|(-?\\d+)\\.\\.(\\d+))}");

  private final Grammar grammar;
  private final Dice dice;
  private final Function<Kind, String> leaves;

  /** The leaves are asked only for kinds that have a domain. */
  Expressions(Grammar grammar, Dice dice, Function<Kind, String> leaves) {
    this.grammar = grammar;
    this.dice = dice;
    this.leaves = leaves;
  }

  static Expressions over(Source source, Grammar grammar, Dice dice) {
    return new Expressions(grammar, dice, kind -> source.value(kind, dice));
  }

  String of(Kind kind, int depth) {
    if (isLeaf(kind) && (depth <= 0 || !dice.oneIn(4))) {
      return leaves.apply(kind);
    }
    List<Rule> rules =
        grammar.scalars.stream()
            .filter(rule -> rule.result() == kind && (depth > 0 || takesOnlyLeaves(rule)))
            .toList();
    return rules.isEmpty() ? leaves.apply(kind) : fill(dice.pick(rules).template(), depth - 1);
  }

  String fill(String template, int depth) {
    return PLACEHOLDER
        .matcher(template)
        .replaceAll(match -> Matcher.quoteReplacement(replacement(match, depth)));
  }

  /** An expression that has the given one as an operand, if any rule takes its kind. */
  Expression around(Expression inner) {
    List<Rule> rules = grammar.scalars.stream().filter(rule -> rule.takes(inner.kind())).toList();
    if (rules.isEmpty()) {
      return inner;
    }
    Rule rule = dice.pick(rules);
    String template = rule.template();
    String placeholder = inner.kind().placeholder();
    int at = dice.oneIn(2) ? template.indexOf(placeholder) : template.lastIndexOf(placeholder);
    return new Expression(
        fill(template.substring(0, at), 0)
            + inner.sql()
            + fill(template.substring(at + placeholder.length()), 0),
        rule.result());
  }

  private String replacement(MatchResult match, int depth) {
    if (match.group(1) != null) {
      return of(Kind.valueOf(match.group(1)), depth);
    }
    return Parameters.mark(
        dice.between(Integer.parseInt(match.group(2)), Integer.parseInt(match.group(3))));
  }

  private boolean takesOnlyLeaves(Rule rule) {
    return Stream.of(Kind.values()).filter(rule::takes).allMatch(this::isLeaf);
  }

  private boolean isLeaf(Kind kind) {
    return grammar.domains.containsKey(kind);
  }
}
