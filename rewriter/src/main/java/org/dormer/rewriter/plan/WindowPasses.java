package org.dormer.rewriter.plan;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.dormer.rewriter.expression.OverCall;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.relation.RowSource;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.StatementException;

/**
 * The passes over its rows that the windows of one query block need. A window that nothing reads is
 * not computed, but it still sorts the rows if anything after it can see their order.
 *
 * @param seeOrder whether the order in which the rows arrive can be seen in or after the passes
 */
record WindowPasses(List<Pass> passes, boolean seeOrder) {
  /** Each one sorts the results of all before it. MySQL's own limit is 127. */
  private static final int MAX_WINDOWS = 500;

  /** One sort, and the calls with its keys that are read. There may be none. */
  record Pass(OverCall.Over over, List<OverCall> calls) {}

  static WindowPasses of(RowSource.Windows windows, List<Term> wanted, boolean ordered) {
    Deque<Pass> passes = new ArrayDeque<>();
    Set<Term> read = new HashSet<>(wanted);
    boolean seen = ordered;
    for (int i = windows.calls().size() - 1; i >= 0; i--) {
      OverCall call = windows.calls().get(i);
      OverCall.Over over = call.over();
      List<OverCall> variants = call.withVariants().filter(read::contains).toList();
      if (!variants.isEmpty() || (seen && windows.written() && !over.keys().isEmpty())) {
        if (passes.isEmpty() || !haveSameKeys(passes.getFirst().over(), over)) {
          passes.addFirst(new Pass(over, new ArrayList<>()));
        }
        passes.getFirst().calls().addAll(variants);
        seen |= !variants.isEmpty() && call.seesTies();
      }
    }
    if (passes.size() > MAX_WINDOWS) {
      throw new StatementException(
          Problem.UNSUPPORTED,
          "A SELECT may have at most " + MAX_WINDOWS + " windows with different keys.");
    }
    return new WindowPasses(List.copyOf(passes), seen);
  }

  private static boolean haveSameKeys(OverCall.Over one, OverCall.Over other) {
    return one.partitionBy().equals(other.partitionBy()) && one.orderBy().equals(other.orderBy());
  }

  List<OverCall> calls() {
    return passes.stream().flatMap(pass -> pass.calls().stream()).toList();
  }

  List<Term> keys() {
    return passes.stream().flatMap(pass -> pass.over().keys().stream()).toList();
  }
}
