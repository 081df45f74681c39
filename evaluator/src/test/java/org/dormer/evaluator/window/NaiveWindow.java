package org.dormer.evaluator.window;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.dormer.evaluator.Table;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.sort.SortKey;

/** Finds each row's frame by testing every row of the partition against the definition. */
final class NaiveWindow {
  /** One row as a function sees it. Ranks and numbers count from 1. */
  record Row(
      List<List<Object>> partition,
      int index,
      long rank,
      long lastPeer,
      long group,
      List<Integer> frame,
      Frame.Exclusion exclusion,
      boolean distinct) {
    Object get(int column) {
      return partition.get(index).get(column);
    }

    List<Object> framed(int column) {
      return frame.stream().map(row -> partition.get(row).get(column)).toList();
    }

    List<Object> present(int column) {
      return framed(column).stream().filter(Objects::nonNull).toList();
    }

    /** The frame's rows that have a value in a column, stably sorted. */
    List<List<Object>> members(int column, List<SortKey> order) {
      return frame.stream()
          .map(partition::get)
          .filter(member -> member.get(column) != null)
          .sorted(Table.order(order))
          .toList();
    }

    /** The same row with only the distinct rows of its frame. */
    Row keeping(Predicate<Integer> test) {
      List<Integer> kept = frame.stream().filter(test).toList();
      return new Row(partition, index, rank, lastPeer, group, kept, exclusion, true);
    }
  }

  private final List<List<Object>> partition;
  private final List<SortKey> peerKeys;
  private final Frame frame;
  private final int[] groups;

  private NaiveWindow(List<List<Object>> partition, List<SortKey> peerKeys, Frame frame) {
    this.partition = partition;
    this.peerKeys = peerKeys;
    this.frame = frame;
    groups = new int[partition.size()];
    for (int row = 1; row < groups.length; row++) {
      int order = Table.order(peerKeys).compare(partition.get(row - 1), partition.get(row));
      groups[row] = groups[row - 1] + (order == 0 ? 0 : 1);
    }
  }

  static List<Row> rows(
      Table sorted, List<SortKey> partitionKeys, List<SortKey> peerKeys, Frame frame) {
    Map<List<Object>, List<List<Object>>> partitions = new TreeMap<>(Table.order(partitionKeys));
    sorted.rows().forEach(row -> partitions.computeIfAbsent(row, k -> new ArrayList<>()).add(row));
    List<Row> rows = new ArrayList<>();
    for (List<List<Object>> partition : partitions.values()) {
      NaiveWindow window = new NaiveWindow(partition, peerKeys, frame);
      IntStream.range(0, partition.size()).mapToObj(window::row).forEach(rows::add);
    }
    return rows;
  }

  private Row row(int row) {
    IntUnaryOperator start = side(frame.start(), row);
    IntUnaryOperator end = side(frame.end(), row);
    List<Integer> members =
        IntStream.range(0, groups.length)
            .filter(other -> start.applyAsInt(other) >= 0 && end.applyAsInt(other) <= 0)
            .filter(other -> !excludes(row, other))
            .boxed()
            .toList();
    long before = Arrays.stream(groups).filter(group -> group < groups[row]).count();
    long upTo = Arrays.stream(groups).filter(group -> group <= groups[row]).count();
    return new Row(
        partition, row, before + 1, upTo, groups[row] + 1L, members, frame.exclusion(), false);
  }

  /** Tells whether another row is before, at or after a bound of the frame of {@code row}. */
  private IntUnaryOperator side(Bound bound, int row) {
    if (bound instanceof Bound.Unbounded) {
      return other -> 0;
    }
    if (bound instanceof Bound.Value value) {
      Object target = evaluate(value.target(), row);
      SortKey key = peerKeys.get(0);
      return other -> Table.compare(key, partition.get(other).get(key.column()), target);
    }
    long distance = distance(bound, row);
    return frame.unit() == Frame.Unit.ROWS
        ? other -> Long.compare(other - row, distance)
        : other -> Long.compare(groups[other] - groups[row], distance);
  }

  private long distance(Bound bound, int row) {
    if (bound instanceof Bound.PerRow perRow) {
      return (perRow.preceding() ? -1 : 1) * (Long) evaluate(perRow.offset(), row);
    }
    return bound instanceof Bound.Offset offset ? offset.distance() : 0;
  }

  private Object evaluate(Scalar scalar, int row) {
    return Table.value(scalar.evaluate(new Table(List.of(partition.get(row))).scan(1).next()), 0);
  }

  private boolean excludes(int row, int other) {
    return switch (frame.exclusion()) {
      case NO_OTHERS -> false;
      case CURRENT_ROW -> other == row;
      case GROUP -> groups[other] == groups[row];
      case TIES -> groups[other] == groups[row] && other != row;
    };
  }
}
