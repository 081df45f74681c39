package org.dormer.rewriter.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.plan.hep.HepProgramBuilder;

/** Every rule that is applied to a plan, in order. */
final class Rules {
  static final HepProgram PROGRAM =
      new HepProgramBuilder()
          .addRuleInstance(
              new PairRule<>("ShareSort", WindowStep.class, WindowStep.class, Rules::shareSort))
          .addRuleInstance(
              new PairRule<>("SkipSort", SortStep.class, WindowStep.class, Rules::skipSort))
          .addRuleInstance(
              new PairRule<>("SortTop", LimitStep.class, SortStep.class, Rules::sortTop))
          .addRuleInstance(
              new PairRule<>("PullTop", TopStep.class, Pull.class, TopStep::overFirstRows))
          .addRuleInstance(
              new PairRule<>("PullPage", LimitStep.class, WindowStep.class, Rules::pullPage))
          .addRuleInstance(
              new PairRule<>("SortPage", LimitStep.class, WindowStep.class, Rules::sortPage))
          .addRuleInstance(
              new PairRule<>("PullSorted", SortStep.class, Pull.class, SortStep::overSortedPull))
          .addRuleInstance(
              new PairRule<>(
                  "PullWindow", WindowStep.class, Pull.class, WindowStep::overSortedPull))
          .build();

  private Rules() {}

  /**
   * The backend need not send rows that no wanted result depends on.
   *
   * <pre>Limit(Window(Pull))  =>  Limit(Window(Pull of the first rows))</pre>
   */
  private static Optional<Step> pullPage(LimitStep limit, WindowStep window) {
    Slice slice = limit.slice();
    if (slice.counting() == Slice.Counting.ALL || !(window.source() instanceof Pull pull)) {
      return Optional.empty();
    }
    return window
        .needsForFirst(slice)
        .flatMap(pull::first)
        .map(first -> limit.over(window.over(first)));
  }

  /**
   * Nor need such rows be sorted, where the window takes them in the order of an earlier sort.
   *
   * <pre>Limit(Window(Sort))  =>  Limit(Window(TopSort))</pre>
   */
  private static Optional<Step> sortPage(LimitStep limit, WindowStep window) {
    Slice slice = limit.slice();
    if (slice.counting() == Slice.Counting.ALL
        || !(window.source() instanceof SortStep sort && sort.sortsEverything())) {
      return Optional.empty();
    }
    return window
        .needsForFirst(slice)
        .filter(wish -> wish.order().isEmpty())
        .map(wish -> limit.over(window.over(sort.keeping(wish.count()))));
  }

  /**
   *
   *
   * <pre>
   * Window(p; a, b)              Window(p; a, b), with the functions of both
   *   ...                   =>     ...
   *     Window(p; a)
   * </pre>
   */
  private static Optional<Step> shareSort(WindowStep top, WindowStep below) {
    List<WindowStep> between = new ArrayList<>();
    Step next = below;
    while (next instanceof WindowStep window && !top.reads(window) && !window.canShareSort(top)) {
      between.add(0, window);
      next = window.source();
    }
    if (!(next instanceof WindowStep match)
        || top.reads(match)
        || between.stream().anyMatch(window -> window.reads(match))) {
      return Optional.empty();
    }
    // The order of ties must not change: neither for a function that sees it, nor in the result.
    boolean sameTies =
        between.isEmpty()
            ? !(match.seesTies() && top.hasLongerSortThan(match))
            : !match.hasLongerSortThan(top)
                && !match.seesTies()
                && between.stream().noneMatch(WindowStep::seesTies);
    if (!sameTies) {
      return Optional.empty();
    }
    Step rest = match.source();
    for (WindowStep window : between) {
      rest = window.over(rest);
    }
    return Optional.of(
        new WindowStep(rest, Stream.concat(top.calls().stream(), match.calls().stream()).toList()));
  }

  /**
   *
   *
   * <pre>
   * Sort(p, a)              =>   Window(p; a, b)
   *   Window(p; a, b)
   * </pre>
   */
  private static Optional<Step> skipSort(SortStep sort, WindowStep window) {
    return window.delivers(sort.order()) ? Optional.of(window) : Optional.empty();
  }

  /**
   *
   *
   * <pre>
   * Limit(k)                =>   Limit(k)
   *   Sort(a)                      TopSort(a), which keeps k rows
   * </pre>
   */
  private static Optional<Step> sortTop(LimitStep limit, SortStep sort) {
    Slice slice = limit.slice();
    return sort.sortsEverything() && slice.counting() != Slice.Counting.ALL
        ? Optional.of(limit.over(sort.keeping(run -> slice.range(run).end())))
        : Optional.empty();
  }
}
