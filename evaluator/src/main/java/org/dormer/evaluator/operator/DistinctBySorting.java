package org.dormer.evaluator.operator;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.sort.ExternalSort;
import org.dormer.evaluator.sort.SortKey;
import org.dormer.evaluator.sort.SortedBatch;
import org.dormer.evaluator.spill.Workspace;
import org.jspecify.annotations.Nullable;

/** Numbers the rows, sorts them by key, keeps the first of each key, and sorts those by number. */
final class DistinctBySorting implements Rows {
  private final Rows sorted;
  private final List<Integer> originalColumns;

  DistinctBySorting(Rows input, int width, List<Integer> keyColumns, Workspace workspace) {
    List<SortKey> keys = keyColumns.stream().map(SortKey::ascending).toList();
    ExternalSort byKey = new ExternalSort(new Numbered(input), keys, Long.MAX_VALUE, workspace);
    sorted =
        new Sort(new FirstOfKey(byKey, keys.size()), List.of(SortKey.ascending(width)), workspace);
    originalColumns = IntStream.range(0, width).boxed().toList();
  }

  @Override
  public @Nullable Batch next() {
    Batch batch = sorted.next();
    return batch == null ? null : batch.project(originalColumns);
  }

  @Override
  public void close() {
    sorted.close();
  }

  private static final class Numbered implements Rows {
    private final Rows input;
    private long count;

    Numbered(Rows input) {
      this.input = input;
    }

    @Override
    public @Nullable Batch next() {
      Batch batch = input.next();
      if (batch == null) {
        return null;
      }
      long[] numbers = LongStream.range(count, count + batch.size()).toArray();
      count += batch.size();
      return batch.with(Vector.ofIntegers(numbers));
    }

    @Override
    public void close() {
      input.close();
    }
  }

  private record FirstOfKey(ExternalSort sort, int keyCount) implements Rows {
    @Override
    public @Nullable Batch next() {
      for (SortedBatch batch = sort.next(); batch != null; batch = sort.next()) {
        Vector sharedKeys = batch.sharedKeys();
        Batch firsts = batch.materialize().filter(row -> sharedKeys.integer(row) < keyCount);
        if (firsts.size() > 0) {
          return firsts;
        }
      }
      return null;
    }

    @Override
    public void close() {
      sort.close();
    }
  }
}
