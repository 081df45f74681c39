package org.dormer.evaluator.operator;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.sort.SortKey;
import org.dormer.evaluator.spill.Reservation;
import org.dormer.evaluator.spill.Workspace;
import org.jspecify.annotations.Nullable;

/**
 * The quick part of {@link TopRows}: drops rows that are out of the first {@code k} ranks by the
 * {@link SortKey#score} of one key alone. Rows wait in a queue before they are judged, so that
 * those after them count too, as they must when the input comes worst first. Once there are too
 * many partitions, the rest of the input is passed on unseen.
 */
final class TopRowsPrefilter implements Rows {
  private static final int MAX_WAITING_ROWS = 1 << 18;

  private final SortKey key;
  private final Workspace workspace;
  private final Reservation memory;
  private final Cutoffs cutoffs;
  private final Queue<Scored> waiting = new ArrayDeque<>();
  private Rows input;
  private boolean filtering = true;
  private int waitingRows;

  /** The part of the queue's memory that the reservation has refused. */
  private long overdraft;

  /** Takes over {@code cutoffs}, which must be new. */
  TopRowsPrefilter(Rows input, SortKey key, Cutoffs cutoffs, Workspace workspace) {
    // The end of the input is asked for twice, which a Concat allows.
    this.input = new Concat(List.of(input));
    this.key = key;
    this.cutoffs = cutoffs;
    this.workspace = workspace;
    memory = workspace.reserve();
  }

  @Override
  public @Nullable Batch next() {
    while (filtering || !waiting.isEmpty()) {
      workspace.checkpoint();
      if (filtering && overdraft == 0 && waitingRows < MAX_WAITING_ROWS) {
        read();
      } else {
        Batch survivors = release();
        if (survivors.size() > 0) {
          return survivors;
        }
      }
    }
    cutoffs.clear();
    return input.next();
  }

  @Override
  public void close() {
    waiting.clear();
    memory.clear();
    cutoffs.clear();
    input.close();
  }

  private void read() {
    Batch batch = input.next();
    int[] partitions = batch == null ? null : cutoffs.partitionsOf(batch);
    if (batch != null && partitions != null) {
      score(batch, partitions);
      return;
    }
    filtering = false;
    cutoffs.tighten();
    if (batch != null) {
      input = new Concat(List.of(Rows.of(batch), input));
    }
  }

  private void score(Batch batch, int[] partitions) {
    Vector values = batch.column(key.column());
    long[] scores = new long[batch.size()];
    for (int row = 0; row < scores.length; row++) {
      scores[row] = key.score(values, row);
    }
    int admitted = 0;
    for (int row = 0; row < scores.length; row++) {
      admitted += cutoffs.offer(partitions[row], scores[row]) ? 1 : 0;
    }
    Scored all = new Scored(batch, partitions, scores);
    if (admitted > 0) {
      // Copying pays only if it leaves most of the rows behind.
      Scored kept = 2 * admitted < batch.size() ? all.admittedBy(cutoffs) : all;
      waiting.add(kept);
      waitingRows += kept.rows.size();
      overdraft = memory.tryKeep(kept.rows, kept.footprint()) ? 0 : kept.footprint();
    }
  }

  private Batch release() {
    Scored oldest = waiting.remove();
    waitingRows -= oldest.rows.size();
    long repaid = Math.min(overdraft, oldest.footprint());
    overdraft -= repaid;
    memory.shrink(oldest.footprint() - repaid);
    return oldest.admittedBy(cutoffs).rows;
  }

  private static final class Scored {
    final Batch rows;
    private final int[] partitions;
    private final long[] scores;

    Scored(Batch rows, int[] partitions, long[] scores) {
      this.rows = rows;
      this.partitions = partitions;
      this.scores = scores;
    }

    long footprint() {
      return rows.footprint() + (long) (Integer.BYTES + Long.BYTES) * rows.size();
    }

    Scored admittedBy(Cutoffs cutoffs) {
      int[] admitted = new int[rows.size()];
      int count = 0;
      for (int row = 0; row < admitted.length; row++) {
        if (cutoffs.admits(partitions[row], scores[row])) {
          admitted[count++] = row;
        }
      }
      Scored kept = new Scored(rows.select(admitted, count), new int[count], new long[count]);
      for (int i = 0; i < count; i++) {
        kept.partitions[i] = partitions[admitted[i]];
        kept.scores[i] = scores[admitted[i]];
      }
      return kept;
    }
  }
}
