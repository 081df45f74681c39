package org.dormer.evaluator.function;

import org.dormer.evaluator.window.GroupCursor;
import org.dormer.evaluator.window.Position;
import org.dormer.evaluator.window.WindowContext;
import org.dormer.evaluator.window.WindowFunction;

/** RANK: the row number of the first peer. */
public record Rank() implements WindowFunction {
  @Override
  public Evaluation start(WindowContext context) {
    Position position = context.position();
    GroupCursor peers = context.peers();
    return results -> {
      peers.follow(position);
      results.addInteger(position.rowsBefore(peers.start()) + 1);
    };
  }
}
