package org.dormer.rewriter.optimizer;

import java.util.List;
import org.dormer.rewriter.optimizer.rule.AddJoinLookup;
import org.dormer.rewriter.optimizer.rule.MergeWindows;
import org.dormer.rewriter.optimizer.rule.NarrowSharedScan;
import org.dormer.rewriter.optimizer.rule.NarrowSharedScanThroughJoin;
import org.dormer.rewriter.optimizer.rule.PushFilterIntoBackend;
import org.dormer.rewriter.optimizer.rule.PushLimit;
import org.dormer.rewriter.optimizer.rule.PushRankLimit;
import org.dormer.rewriter.optimizer.rule.PushTopIntoBackend;
import org.dormer.rewriter.optimizer.rule.RemoveRedundantDistinct;
import org.dormer.rewriter.optimizer.rule.RemoveRedundantSort;
import org.dormer.rewriter.optimizer.rule.Rule;
import org.dormer.rewriter.optimizer.rule.SeekMatchingRows;
import org.dormer.rewriter.optimizer.rule.SeekTopOfPartitions;
import org.dormer.rewriter.optimizer.rule.SimplifyFilter;

/**
 * Every rule, in the order in which they are applied. Each rule is applied all over the plan before
 * the next. A plan gives the same answer without any of them.
 */
public enum Phase {
  /** Conditions go to the backend. */
  FILTERS(
      new NarrowSharedScan(),
      new NarrowSharedScanThroughJoin(),
      new PushFilterIntoBackend(),
      new AddJoinLookup()),

  /** Steps that change no row are dropped, so that the later rules see past them. */
  DISTINCTS(new RemoveRedundantDistinct()),

  /** Rows are sorted as seldom as can be. */
  SORTS(new MergeWindows(), new RemoveRedundantSort()),

  /** Rows that no result rests on are neither sorted nor pulled. */
  LIMITS(new PushRankLimit(), new PushTopIntoBackend(), new PushLimit()),

  /** What is still pulled whole is looked up, wherever the executor finds an index for that. */
  SEEKS(new SeekTopOfPartitions(), new SeekMatchingRows()),

  /** What only other rules had use for is dropped. */
  CLEANUP(new SimplifyFilter());

  @SuppressWarnings("ImmutableEnumChecker") // A rule has no state, but Calcite does not say so.
  private final List<Rule<?>> rules;

  Phase(Rule<?>... rules) {
    this.rules = List.of(rules);
  }

  public List<Rule<?>> rules() {
    return rules;
  }
}
