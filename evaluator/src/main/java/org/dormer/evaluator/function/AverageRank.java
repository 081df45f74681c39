package org.dormer.evaluator.function;

import org.dormer.evaluator.window.GroupCursor;
import org.dormer.evaluator.window.Position;
import org.dormer.evaluator.window.WindowContext;
import org.dormer.evaluator.window.WindowFunction;

/** AVG_RANK: the mean of the peers' row numbers, as a REAL. */
public record AverageRank() implements WindowFunction {
  @Override
  public Evaluation start(WindowContext context) {
    Position position = context.position();
    GroupCursor peers = context.peers();
    return results -> {
      peers.follow(position);
      long first = peers.start() - position.partitionStart() + 1;
      long last = peers.end() - position.partitionStart();
      results.addReal((first + last) / 2.0);
    };
  }
}
