package org.dormer.rewriter.optimizer.rule;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.dormer.evaluator.window.Frame;
import org.dormer.rewriter.expression.FunctionProperties.Reach;
import org.dormer.rewriter.expression.OverCall;
import org.dormer.rewriter.expression.WindowFrame;
import org.dormer.rewriter.plan.PartitionedNode;
import org.dormer.rewriter.plan.Rex;
import org.dormer.rewriter.plan.RowCounts;
import org.dormer.rewriter.plan.WindowNode;
import org.jspecify.annotations.Nullable;

/**
 * How far past a row the functions of a window read, in their partition.
 *
 * @param peerKeys they read the rows that equal it in so many keys of the order: with none, all the
 *     rest; {@link #NO_PEERS} if they read no peers
 * @param lookahead they read so many rows after it; null if none
 */
record WindowReach(int peerKeys, @Nullable RexNode lookahead) {
  static final int NO_PEERS = Integer.MAX_VALUE;

  private static final WindowReach EARLIER_ROWS = new WindowReach(NO_PEERS, null);
  private static final WindowReach PARTITION = new WindowReach(0, null);

  static WindowReach of(WindowNode window) {
    return needsSize(window) ? PARTITION : givenSize(window);
  }

  static boolean needsSize(WindowNode window) {
    return window
        .functions()
        .map(function -> function.properties().reach())
        .anyMatch(reach -> reach == Reach.SIZE || reach == Reach.SHARE);
  }

  /** The reach if the window is told how many rows it is not given. */
  static WindowReach givenSize(WindowNode window) {
    List<WindowReach> each = window.calls().stream().map(WindowReach::of).toList();
    int peerKeys = each.stream().mapToInt(WindowReach::peerKeys).min().orElse(NO_PEERS);
    List<RexNode> counts =
        each.stream().flatMap(reach -> Stream.ofNullable(reach.lookahead)).toList();
    return new WindowReach(
        peerKeys, peerKeys == 0 || counts.isEmpty() ? null : RowCounts.greatest(counts));
  }

  private static WindowReach of(RexCall call) {
    OverCall function = PartitionedNode.function(call);
    return switch (function.properties().reach()) {
      case POSITION, SIZE, EARLIER_ROWS, EARLIER_ROW -> EARLIER_ROWS;
      case SHARE ->
          call.getOperands().stream().allMatch(Rex::isConstant)
              ? new WindowReach(function.over().orderBy().size(), null)
              : PARTITION;
      case OFFSET_ROW -> ahead(call.getOperands().get(1));
      case FRAME -> ofFrame(function.over(), call.getOperands());
      case PARTITION -> PARTITION;
    };
  }

  /** The end of a frame has the last operand, if it has any. */
  private static WindowReach ofFrame(OverCall.Over over, List<RexNode> operands) {
    WindowFrame.Edge end = over.frame().end();
    boolean countsRows = over.frame().unit() == Frame.Unit.ROWS;
    if (end.preceding() || end.measure() == WindowFrame.Measure.CURRENT_ROW) {
      return countsRows ? EARLIER_ROWS : new WindowReach(over.orderBy().size(), null);
    }
    return countsRows && end.measure() == WindowFrame.Measure.COUNT
        ? ahead(operands.get(operands.size() - 1))
        : PARTITION;
  }

  private static WindowReach ahead(RexNode rows) {
    return Rex.isConstant(rows) ? new WindowReach(NO_PEERS, rows) : PARTITION;
  }

  /** How many rows before a row and its peers the functions read. Empty if they may read all. */
  static Optional<RexNode> lookbehind(WindowNode window) {
    List<RexNode> counts =
        window.calls().stream().flatMap(call -> lookbehind(call).stream()).toList();
    return counts.isEmpty() || counts.size() < window.calls().size()
        ? Optional.empty()
        : Optional.of(RowCounts.greatest(counts));
  }

  private static Optional<RexNode> lookbehind(RexCall call) {
    OverCall function = PartitionedNode.function(call);
    List<RexNode> operands = call.getOperands();
    Optional<RexNode> none = Optional.of(RowCounts.of(0));
    WindowFrame frame = function.over().frame();
    WindowFrame.Edge start = frame.start();
    return switch (function.properties().reach()) {
      case POSITION, SHARE, SIZE -> none.filter(any -> operands.stream().allMatch(Rex::isConstant));
      case OFFSET_ROW, EARLIER_ROW ->
          Optional.of(operands.get(1)).filter(Rex::isConstant).map(RowCounts::negated);
      case FRAME -> {
        if (start.measure() == WindowFrame.Measure.CURRENT_ROW) {
          yield frame.unit() == Frame.Unit.ROWS || !function.over().orderBy().isEmpty()
              ? none
              : Optional.empty();
        }
        yield frame.unit() != Frame.Unit.ROWS || start.measure() != WindowFrame.Measure.COUNT
            ? Optional.empty()
            : start.preceding()
                ? Optional.of(operands.get(operands.size() - frame.operands().size()))
                : none;
      }
      case EARLIER_ROWS, PARTITION -> Optional.empty();
    };
  }

  boolean readsPeers() {
    return peerKeys != NO_PEERS;
  }

  /** The rows that are read for the first so many, apart from their peers. */
  RexNode extend(RexNode count) {
    return lookahead == null ? count : RowCounts.sum(count, lookahead);
  }
}
