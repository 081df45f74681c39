package org.dormer.evaluator.join;

import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.hash.KeyIndex;
import org.dormer.evaluator.operator.Concat;
import org.dormer.evaluator.operator.Sort;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.sort.SortKey;
import org.dormer.evaluator.spill.Workspace;
import org.dormer.evaluator.store.RowBuffer;
import org.dormer.evaluator.store.RowStore;
import org.jspecify.annotations.Nullable;

/**
 * An inner or left outer hash join, which reads all of its right input before it touches the left.
 * A right side that fits in memory is a single {@link BuildBlock}, and the output then keeps the
 * order of the left. Otherwise both sides are sorted, so that each left batch meets only a few
 * blocks.
 */
public final class Join implements Rows {
  private final List<Integer> leftKeys;
  private final List<Integer> rightKeys;
  private final Batch noRightRows;
  private final boolean outer;
  private final @Nullable Scalar residual;
  private final Workspace workspace;
  private final RowBuffer buffer;
  private final RowStore sortedPages;
  private Rows left;
  private Rows right;
  private @Nullable BuildSide rightSide;
  private @Nullable LeftBatch current;

  /**
   * The output has the left columns, then the {@code rightWidth} right ones. Keys match as {@link
   * org.dormer.evaluator.column.ValueOrder} has it, but NULL matches nothing; with no keys, all
   * rows match.
   *
   * @param outer whether a left row without a match is passed on, beside NULLs
   * @param residual a further condition for a match, on the columns of the output
   */
  public Join(
      Rows left,
      Rows right,
      List<Integer> leftKeys,
      List<Integer> rightKeys,
      int rightWidth,
      boolean outer,
      @Nullable Scalar residual,
      Workspace workspace) {
    this.left = left;
    this.right = right;
    this.leftKeys = List.copyOf(leftKeys);
    this.rightKeys = List.copyOf(rightKeys);
    this.outer = outer;
    this.residual = residual;
    this.workspace = workspace;
    noRightRows = new Batch(Collections.nCopies(rightWidth, new Vector(0)), 0);
    buffer = new RowBuffer(workspace.reserve(), KeyIndex.BYTES_PER_ROW);
    sortedPages = new RowStore(workspace, workspace.reserve());
  }

  @Override
  public @Nullable Batch next() {
    if (rightSide == null) {
      rightSide = readRight();
    }
    while (true) {
      workspace.checkpoint();
      if (current == null || current.isDone()) {
        Batch batch = left.next();
        if (batch == null) {
          close();
          return null;
        }
        current = new LeftBatch(batch, rightSide);
      }
      JoinPairs pairs = current.next();
      if (!pairs.isEmpty()) {
        return pairs.toBatch();
      }
    }
  }

  @Override
  public void close() {
    Rows inputs = new Concat(List.of(left, right));
    left = Rows.of();
    right = Rows.of();
    rightSide = null;
    current = null;
    buffer.close();
    sortedPages.close();
    inputs.close();
  }

  private BuildSide readRight() {
    for (Batch batch = right.next(); batch != null; batch = right.next()) {
      workspace.checkpoint();
      if (!buffer.add(batch)) {
        left = sorted(left, leftKeys);
        right = sorted(new Concat(List.of(buffer, right)), rightKeys);
        return new SortedBuildSide(right, rightKeys, sortedPages, workspace);
      }
    }
    right.close();
    right = Rows.of();
    BuildBlock all =
        BuildBlock.of(buffer.rows() == 0 ? noRightRows : buffer.take(), rightKeys, workspace);
    return keys -> List.of(all).iterator();
  }

  private Rows sorted(Rows input, List<Integer> keys) {
    return new Sort(input, keys.stream().map(SortKey::ascending).toList(), workspace);
  }

  /** A left batch on its way through the blocks that it may match. */
  private final class LeftBatch {
    private final Batch rows;
    private final Batch keys;
    private final Iterator<BuildBlock> blocks;
    private final boolean[] matched;
    private Probe probe;

    LeftBatch(Batch rows, BuildSide side) {
      this.rows = rows;
      keys = rows.project(leftKeys);
      blocks = side.blocksFor(keys);
      matched = new boolean[rows.size()];
      BuildBlock first =
          blocks.hasNext() ? blocks.next() : BuildBlock.of(noRightRows, rightKeys, workspace);
      probe = new Probe(rows, keys, first);
    }

    boolean isDone() {
      return probe.isDone() && !blocks.hasNext();
    }

    JoinPairs next() {
      if (probe.isDone()) {
        probe = new Probe(rows, keys, blocks.next());
      }
      int from = probe.position();
      JoinPairs pairs = probe.next();
      if (residual != null) {
        pairs.retain(residual);
      }
      if (!outer) {
        return pairs;
      }
      pairs.markLeftRows(matched);
      return blocks.hasNext() ? pairs : pairs.withUnmatched(matched, from, probe.position());
    }
  }
}
