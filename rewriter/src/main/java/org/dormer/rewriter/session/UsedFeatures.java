package org.dormer.rewriter.session;

import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.dormer.evaluator.window.Frame;
import org.dormer.rewriter.dialect.Feature;
import org.dormer.rewriter.function.FunctionCatalog;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;
import org.dormer.rewriter.syntax.Expr.Modifier;
import org.dormer.rewriter.syntax.FrameSpec;
import org.dormer.rewriter.syntax.QualifySites;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.StatementException;
import org.dormer.rewriter.syntax.Token;
import org.dormer.rewriter.syntax.Tokens;
import org.dormer.rewriter.syntax.WindowSites;
import org.dormer.rewriter.syntax.WindowSpec;

/** Finds the parts of window SQL that a statement uses, from its text alone. */
final class UsedFeatures {
  private final Set<Feature> used = EnumSet.noneOf(Feature.class);
  private final boolean definition;

  private UsedFeatures(boolean definition) {
    this.definition = definition;
  }

  /**
   * What a backend must have in order to run a statement.
   *
   * @param definition whether it may be a stored program, in which a name can be a variable
   */
  static Set<Feature> of(Tokens tokens, boolean definition) {
    if (QualifySites.any(tokens)) {
      return Set.of(Feature.EXTENSIONS);
    }
    UsedFeatures features = new UsedFeatures(definition);
    try {
      WindowSites.calls(tokens).stream()
          .filter(call -> call.form() == Form.WINDOW)
          .forEach(features::addCall);
      WindowSites.definitions(tokens).forEach(features::addWindow);
    } catch (StatementException | StackOverflowError beyondDormer) {
      // A backend with windows of its own gets the statements that Dormer cannot parse.
      return Set.of();
    }
    features.addNullsOrder(tokens);
    return features.used;
  }

  private void addCall(Expr call) {
    used.add(FunctionCatalog.feature(call));
    call.over().modifiers().forEach((modifier, words) -> used.add(feature(modifier, words, call)));
    List<Expr> arguments = call.operands();
    if (FunctionCatalog.countsRows(call.name()) && arguments.size() > 1) {
      addCount(arguments.get(1), Feature.COMPUTED_COUNTS);
      if (arguments.size() == 3) {
        used.add(Feature.SHIFT_DEFAULT);
      }
    } else if (call.name().equals("NTILE") && arguments.size() == 1) {
      Expr buckets = arguments.get(0);
      addCount(buckets, varies(buckets) ? Feature.VARYING_BUCKETS : Feature.COMPUTED_COUNTS);
    }
    addWindow(call.over().window());
  }

  private static Feature feature(Modifier modifier, Span words, Expr call) {
    boolean amongArguments = words.to() < words.tokens().after(call.span().from() + 1);
    return switch (modifier) {
      case FILTER -> Feature.FILTER;
      case DISTINCT ->
          Set.of("MIN", "MAX").contains(call.name())
              ? Feature.DISTINCT_EXTREMES
              : Feature.EXTENSIONS;
      case RESPECT_NULLS, FROM_FIRST ->
          amongArguments ? Feature.EXTENSIONS : Feature.SPELLED_DEFAULTS;
      case WITHIN_GROUP -> Feature.WITHIN_GROUP;
      case ORDER_BY, SEPARATOR, IGNORE_NULLS, FROM_LAST -> Feature.EXTENSIONS;
    };
  }

  /** Every backend takes a number, a parameter or a variable. */
  private void addCount(Expr count, Feature otherwise) {
    if (!isPlain(count) && !count.isVariable() && !(definition && count.isSimpleName())) {
      used.add(otherwise);
    }
  }

  private void addWindow(WindowSpec window) {
    if (window.base() != null && !window.isReference()) {
      used.add(Feature.INHERITANCE);
    }
    FrameSpec frame = Objects.requireNonNullElse(window.frame(), FrameSpec.DEFAULT);
    if (frame.excludeClause()) {
      used.add(Feature.EXCLUDE);
    }
    if (frame.unit() == Frame.Unit.GROUPS) {
      used.add(Feature.GROUPS);
    }
    for (Expr offset : frame.offsets()) {
      boolean interval = offset.form() == Form.INTERVAL;
      if (frame.unit() == Frame.Unit.RANGE) {
        used.add(interval ? Feature.INTERVAL_OFFSETS : Feature.RANGE_OFFSETS);
      }
      if (varies(offset)) {
        used.add(Feature.EXTENSIONS);
      } else if (!interval && !isPlain(offset)) {
        used.add(Feature.COMPUTED_OFFSETS);
      }
    }
  }

  private boolean varies(Expr count) {
    return !definition && count.readsRows();
  }

  private static boolean isPlain(Expr count) {
    return count.form() == Form.NUMBER || count.form() == Form.PARAMETER;
  }

  private void addNullsOrder(Tokens tokens) {
    for (int i = 0; i < tokens.all().to(); i++) {
      Token next = tokens.get(i + 1);
      Token after = tokens.get(i + 2);
      // "nulls first" could also be a column and its alias, which FROM or a comma would follow.
      boolean alias =
          tokens.get(i - 1).is("SELECT") || tokens.get(i - 1).is(",") || after.is("FROM");
      if (tokens.get(i).is("NULLS") && (next.is("FIRST") || next.is("LAST")) && !alias) {
        used.add(Feature.NULLS_ORDER);
      }
    }
  }
}
