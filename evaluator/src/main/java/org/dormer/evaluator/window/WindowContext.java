package org.dormer.evaluator.window;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dormer.evaluator.aggregate.Accumulator;
import org.dormer.evaluator.aggregate.Ranges;
import org.dormer.evaluator.ranking.DistinctFrame;
import org.dormer.evaluator.ranking.DistinctKeys;
import org.dormer.evaluator.ranking.OrderedFrame;
import org.dormer.evaluator.ranking.RankSet;
import org.dormer.evaluator.ranking.Ranking;
import org.dormer.evaluator.ranking.RowSpan;
import org.dormer.evaluator.ranking.ScratchSpace;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.sort.SortKey;
import org.jspecify.annotations.Nullable;

/**
 * A window function's access to its input. Rows are addressed by their position in the sorted
 * input, counted from 0 across all partitions. Any row of the current partition may be read.
 */
public final class WindowContext {
  private final WindowInput input;
  private final Position position;
  private final WindowCall call;
  private final @Nullable Duplicates duplicates;

  /** Rows that are equal in all keys count as one: the first in the frame, or the last. */
  record Duplicates(List<Scalar> keys, boolean keepLast) {
    DistinctKeys among(List<Scalar> columns) {
      return new DistinctKeys(keys.stream().map(columns::indexOf).toList(), keepLast);
    }
  }

  private record AggregateOfDistinct<A extends Accumulator<A>>(DistinctFrame<A> rows, Ranges frame)
      implements FrameAggregate<A> {
    @Override
    public A follow() {
      return rows.follow();
    }
  }

  WindowContext(
      WindowInput input, Position position, WindowCall call, @Nullable Duplicates duplicates) {
    this.input = input;
    this.position = position;
    this.call = call;
    this.duplicates = duplicates;
  }

  /**
   * A context in which {@link #aggregate} and {@link #ordered} see one row for each value of the
   * keys: the first in the frame, or the last.
   */
  public WindowContext withoutDuplicates(List<Scalar> keys, boolean keepLast) {
    return new WindowContext(input, position, call, new Duplicates(keys, keepLast));
  }

  /** A context in which every row of the frame is seen. */
  public WindowContext withDuplicates() {
    return new WindowContext(input, position, call, null);
  }

  public boolean isDistinct() {
    return duplicates != null;
  }

  /** The current row and its partition. */
  public Position position() {
    return position;
  }

  /** A new reader of an argument. Use one for each place in the partition that is being read. */
  public ColumnReader values(Scalar argument) {
    return input.values(argument);
  }

  /** The rows in which {@code value} is not NULL, with the given other arguments. */
  public NonNullRows nonNullRows(Scalar value, Scalar... others) {
    return input.nonNullRows(Stream.concat(Stream.of(value), Stream.of(others)).toList());
  }

  /** A new walk over the groups of peers. */
  public GroupCursor peers() {
    return input.peers(call.peerKeys());
  }

  /** A new follower of the call's frame, in the numbers of some of its rows. */
  public Ranges frameAmong(NonNullRows rows) {
    return new NonNullFrame(frame(), rows);
  }

  /** A new follower of the values in the call's frame. */
  public FrameValues frameValues(Scalar value, boolean ignoreNulls) {
    if (!ignoreNulls) {
      return new FrameValues(frame(), values(value));
    }
    NonNullRows rows = nonNullRows(value);
    return new FrameValues(frameAmong(rows), rows.values(0));
  }

  /**
   * Follows the frame with an aggregate that ignores NULLs.
   *
   * @param factory makes an empty accumulator that reads from the given reader
   */
  public <A extends Accumulator<A>> FrameAggregate<A> aggregate(
      Scalar argument, Function<ColumnReader, A> factory) {
    return aggregate(List.of(argument), readers -> factory.apply(readers.get(0)));
  }

  /** The same for an aggregate that ignores the rows in which the first argument is NULL. */
  public <A extends Accumulator<A>> FrameAggregate<A> aggregate(
      List<Scalar> arguments, Function<List<ColumnReader>, A> factory) {
    if (duplicates == null) {
      List<ColumnReader> readers = arguments.stream().map(this::values).toList();
      return new PlainFrameAggregate<>(frame(), () -> factory.apply(readers));
    }
    List<Scalar> columns = columns(arguments, List.of());
    NonNullRows rows = input.nonNullRows(columns);
    List<ColumnReader> readers =
        IntStream.range(0, arguments.size()).mapToObj(rows::values).toList();
    RowSpan span = span(rows);
    return new AggregateOfDistinct<>(
        new DistinctFrame<>(
            span, duplicates.among(columns), () -> factory.apply(readers), input.scratch()),
        span.frame());
  }

  /**
   * Follows the frame's rows in which the first argument is not NULL, in an order of their own.
   * Rows that it leaves tied stay in the window's order.
   *
   * @param arguments the columns that the ranking carries
   * @param factory makes the set that is told of the rows
   */
  public <S extends RankSet> OrderedFrame<S> ordered(
      List<Scalar> arguments, List<OrderKey> order, BiFunction<Ranking, ScratchSpace, S> factory) {
    List<Scalar> columns = columns(arguments, order.stream().map(OrderKey::key).toList());
    return new OrderedFrame<>(
        span(input.nonNullRows(columns)),
        order.stream()
            .map(key -> new SortKey(columns.indexOf(key.key()), key.descending(), key.nullsFirst()))
            .toList(),
        arguments.size(),
        duplicates == null ? null : duplicates.among(columns),
        factory,
        input.scratch());
  }

  SortKey firstOrderKey() {
    return input.firstOrderKey();
  }

  /** A new reader of a number that rises by one from each group of peers to the next. */
  ColumnReader peerNumbers() {
    return input.peerNumbers(call.peerKeys());
  }

  private FrameRows frame() {
    return new FrameRows(call.frame(), this);
  }

  private RowSpan span(NonNullRows rows) {
    boolean growing = call.frame().start() instanceof Bound.Unbounded;
    return new FrameSpan(rows, frameAmong(rows), position, growing);
  }

  /** The arguments, and then those keys of the order and of DISTINCT that are not among them. */
  private List<Scalar> columns(List<Scalar> arguments, List<Scalar> orderKeys) {
    List<Scalar> distinctKeys = duplicates == null ? List.of() : duplicates.keys();
    Stream<Scalar> keys = Stream.concat(orderKeys.stream(), distinctKeys.stream()).distinct();
    return Stream.concat(arguments.stream(), keys.filter(key -> !arguments.contains(key))).toList();
  }
}
