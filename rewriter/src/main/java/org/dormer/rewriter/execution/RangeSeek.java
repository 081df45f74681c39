package org.dormer.rewriter.execution;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.store.RowStore;
import org.dormer.evaluator.window.Omitted;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Names;
import org.dormer.rewriter.plan.BackendQueryNode;
import org.dormer.rewriter.plan.RowCounts;
import org.dormer.rewriter.plan.Selection;
import org.dormer.rewriter.plan.Selection.Range.Count;
import org.jspecify.annotations.Nullable;

/**
 * Reads the rows around those that meet a condition. It asks for the lowest and the highest first
 * key among those, then for the keys of their farthest neighbors, and then reads that range of the
 * index. So the range holds all the peers of its rows.
 */
final class RangeSeek implements Seek {
  private static final List<Count> COUNTS = List.of(Count.values());

  private final Pull pull;
  private final Selection.Range selection;
  private final Sql key;
  private final DataType type;
  private final boolean descending;

  /** The lowest and the highest key of the range. Null leaves that end open. */
  private record Ends(@Nullable Sql low, @Nullable Sql high) {}

  RangeSeek(Pull pull, Selection.Range selection) {
    this.pull = pull;
    this.selection = selection;
    this.key = pull.keys().get(0);
    this.type = pull.node().keys().get(0).column().type();
    this.descending = pull.node().keys().get(0).descending();
  }

  @Override
  public Optional<Rows> read() {
    String name = Names.column(1);
    Batch found =
        pull.ask(
            Sql.words(
                "SELECT MIN(" + name + "), MAX(" + name + "), COUNT(*), COUNT(" + name + ") FROM",
                MatchingRows.keysOf(pull, selection.matches().condition()),
                "LIMIT 1"),
            List.of(type, type, pull.countType(), pull.countType()));
    long matches = found.size() == 0 ? Long.MAX_VALUE : found.column(2).integer(0);
    if (matches == 0) {
      return Optional.of(Rows.of());
    } else if (matches > Pull.MAX_SELECTED_ROWS) {
      pull.node().hints().seeks = false;
      return Optional.empty();
    }
    Optional<Sql> low = literal(found, 0);
    Optional<Sql> high = literal(found, 1);
    boolean nullKeys = found.column(3).integer(0) < matches;
    return nullKeys || low.isEmpty() || high.isEmpty()
        ? Optional.empty()
        : read(widened(low.get(), high.get()));
  }

  private Optional<Sql> literal(Batch row, int column) {
    return row.size() == 0
        ? Optional.empty()
        : MatchingRows.literal(selection.matches(), row.column(column), 0);
  }

  private long neighbors(@Nullable RexNode count) {
    return count == null ? RowCounts.UNLIMITED : pull.execution().expressions().count(count);
  }

  /** Where the neighbors run out, or have NULL keys, the range is open. */
  private Ends widened(Sql low, Sql high) {
    long below = neighbors(descending ? selection.after() : selection.before());
    long above = neighbors(descending ? selection.before() : selection.after());
    Batch farthest =
        isSought(below) || isSought(above)
            ? pull.ask(
                Sql.concat(
                    "SELECT ",
                    neighbor("<", low, " DESC", below),
                    ", ",
                    neighbor(">", high, "", above),
                    " LIMIT 1"),
                List.of(type, type))
            : new Batch(List.of(), 0);
    return new Ends(
        below == 0 ? low : literal(farthest, 0).orElse(null),
        above == 0 ? high : literal(farthest, 1).orElse(null));
  }

  private static boolean isSought(long neighbors) {
    return neighbors > 0 && neighbors <= Pull.MAX_SELECTED_ROWS;
  }

  private Sql neighbor(String side, Sql end, String direction, long distance) {
    Sql beyond = pull.query().subquery(key, List.of(Sql.words(key, side, end)));
    return Sql.concat(
        "(",
        beyond,
        " ORDER BY ",
        key,
        direction,
        isSought(distance) ? " LIMIT 1 OFFSET " + (distance - 1) : " LIMIT 0",
        ")");
  }

  private Optional<Rows> read(Ends ends) {
    List<Sql> range = new ArrayList<>();
    Stream.ofNullable(ends.low()).forEach(low -> range.add(Sql.words(key, ">=", low)));
    Stream.ofNullable(ends.high())
        .forEach(
            high ->
                range.add(
                    Sql.words(
                        key,
                        "<=",
                        high,
                        ends.low() == null ? Sql.words("OR", key, "IS NULL") : "")));
    List<Sql> counts =
        COUNTS.stream()
            .map(count -> selection.counts().contains(count) ? count(count, ends) : Sql.of("0"))
            .toList();
    return MatchingRows.read(
            pull,
            selection.matches().condition(),
            range,
            counts,
            BackendQueryNode.orderBy(pull.node().keys(), pull.selected()))
        .flatMap(found -> excerpt(found, ends));
  }

  private Sql count(Count count, Ends ends) {
    Sql start = descending ? ends.high() : ends.low();
    if (count == Count.ALL_ROWS) {
      return pull.query().count(List.of());
    } else if (start == null) {
      return Sql.of("0");
    }
    // Apart, each is one range of the index. MySQL's IS NULL would also find zero dates.
    Stream<Sql> earlier =
        descending
            ? Stream.of(Sql.words(key, ">", start))
            : Stream.of(
                Sql.words(key, "<", start), Sql.words(key, pull.sorting().notDistinct(), "NULL"));
    return Sql.join(
        " + ",
        earlier
            .map(
                count == Count.ROWS_BEFORE
                    ? rows -> pull.query().count(List.of(rows))
                    : this::groups)
            .toList());
  }

  private Sql groups(Sql rows) {
    Sql keys = Sql.words("DISTINCT", pull.keys().named(selection.order().size()));
    return Sql.concat(
        "(SELECT COUNT(*) FROM (", pull.query().subquery(keys, List.of(rows)), ") dormer)");
  }

  /**
   * Empty if a neighbor is missing, or if ties might not come as a reading of all rows has them.
   */
  private Optional<Rows> excerpt(MatchingRows found, Ends ends) {
    RowStore rows = found.rows();
    boolean enough =
        ((descending ? ends.high() : ends.low()) == null
                || found.first() >= neighbors(selection.before()))
            && ((descending ? ends.low() : ends.high()) == null
                || rows.size() - 1 - found.last() >= neighbors(selection.after()));
    if (!enough) {
      rows.close();
      return Optional.empty();
    }
    ToLongFunction<Count> counted =
        count -> pull.count(rows, MatchingRows.COUNTS + COUNTS.indexOf(count));
    long before = counted.applyAsLong(Count.ROWS_BEFORE);
    long after = Math.max(0, counted.applyAsLong(Count.ALL_ROWS) - before - rows.size());
    Omitted omitted = new Omitted(before, counted.applyAsLong(Count.GROUPS_BEFORE), after);
    Optional<Rows> usable = pull.unlessTied(rows, selection.seesTies() || found.matches() > 1);
    if (usable.isPresent()) {
      pull.execution()
          .provide(
              selection.omission(),
              new Excerpt(omitted, found.first(), found.last() - found.first() + 1));
    }
    return usable;
  }
}
