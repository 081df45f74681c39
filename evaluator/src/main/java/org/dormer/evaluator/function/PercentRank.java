package org.dormer.evaluator.function;

import org.dormer.evaluator.window.GroupCursor;
import org.dormer.evaluator.window.Position;
import org.dormer.evaluator.window.WindowContext;
import org.dormer.evaluator.window.WindowFunction;

/** PERCENT_RANK: the share of the partition's other rows that rank before this one. */
public record PercentRank() implements WindowFunction {
  @Override
  public Evaluation start(WindowContext context) {
    Position position = context.position();
    GroupCursor peers = context.peers();
    return results -> {
      peers.follow(position);
      long before = position.rowsBefore(peers.start());
      results.addReal((double) before / Math.max(1, position.partitionSize() - 1));
    };
  }
}
