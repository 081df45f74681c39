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
        ? Optional.of(limit.over(new SortStep(sort.source(), sort.order(), slice)))
        : Optional.empty();
  }
}
