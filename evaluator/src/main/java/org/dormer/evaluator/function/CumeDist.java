package org.dormer.evaluator.function;

import org.dormer.evaluator.window.GroupCursor;
import org.dormer.evaluator.window.Position;
import org.dormer.evaluator.window.WindowContext;
import org.dormer.evaluator.window.WindowFunction;

/** CUME_DIST: the share of the partition's rows that rank before or with this one. */
public record CumeDist() implements WindowFunction {
  @Override
  public Evaluation start(WindowContext context) {
    Position position = context.position();
    GroupCursor peers = context.peers();
    return results -> {
      peers.follow(position);
      long upToPeers = position.rowsBefore(peers.end());
      results.addReal((double) upToPeers / position.partitionSize());
    };
  }
}
