package org.dormer.evaluator.function;

import org.dormer.evaluator.window.GroupCursor;
import org.dormer.evaluator.window.Position;
import org.dormer.evaluator.window.WindowContext;
import org.dormer.evaluator.window.WindowFunction;

/** DENSE_RANK: the number of the group of peers. */
public record DenseRank() implements WindowFunction {
  @Override
  public Evaluation start(WindowContext context) {
    Position position = context.position();
    GroupCursor peers = context.peers();
    return results -> {
      peers.follow(position);
      results.addInteger(position.omittedGroups() + peers.number());
    };
  }
}
