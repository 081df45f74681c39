package org.dormer.rewriter.execution;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.dormer.evaluator.column.Rows;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Names;
import org.dormer.rewriter.plan.Selection;
import org.dormer.rewriter.relation.BackendQuery;

/**
 * Reads the first rows of each partition. The backend lists the partitions, each with the first key
 * of its last wanted row, and joins the table to that list. Rows without a key always come along.
 */
record TopSeek(Pull pull, Selection.Top selection) implements Seek {
  /** The rows from which the size of partitions is judged. */
  private static final long SAMPLE = 1_000;

  /** To look a partition up costs about as much as to read so many rows. */
  private static final long ROWS_PER_LOOKUP = 10;

  private static final String PARTITIONS = "dormer_partitions";

  @Override
  public boolean pays() {
    Sql sample = pull.keys().firstValues(selection.partitionKeys(), SAMPLE);
    Sql partitions =
        Sql.concat(
            "SELECT COUNT(*) FROM (SELECT DISTINCT * FROM (", sample, ") dormer) dormer LIMIT 1");
    long size =
        SAMPLE / Math.max(1, pull.ask(partitions, List.of(pull.countType())).column(0).integer(0));
    return (size - ROWS_PER_LOOKUP) / 2 >= count();
  }

  private long count() {
    return pull.execution().expressions().count(selection.count());
  }

  @Override
  public Optional<Rows> read() {
    long count = count();
    if (count == 0 || count > SAMPLE) {
      return Optional.empty();
    }
    Sql key = pull.keys().get(selection.partitionKeys());
    String comparison = count == 1 ? "=" : isDescending() ? ">=" : "<=";
    Sql wanted =
        Sql.concat(
            inPartition(),
            " AND ",
            Sql.words(key, comparison, PARTITIONS + ".dormer_last OR"),
            " ",
            inPartition(),
            " AND ",
            key,
            " IS NULL");
    Sql list =
        Sql.concat(
            "(",
            Sql.words(partitions(count), pull.execution().semantics().noLimit()),
            ") ",
            PARTITIONS);
    Sql query =
        pull.query()
            .after(Sql.words(list, pull.sorting().orderedJoin()))
            .where(wanted)
            .pull(pull.selected());
    Optional<Rows> rows = pull.unlessTied(pull.store(query, 0, SAMPLE), selection.seesTies());
    pull.node().hints().seeks = rows.isPresent();
    return rows;
  }

  private boolean isDescending() {
    return pull.node().keys().get(selection.partitionKeys()).descending();
  }

  /** A partition with fewer rows ends with its last key. */
  private Sql partitions(long count) {
    int keys = selection.partitionKeys();
    Sql key = pull.keys().get(keys);
    Sql groups = groups(Sql.concat(isDescending() == (count == 1) ? "MAX(" : "MIN(", key, ")"));
    if (count == 1) {
      return groups;
    }
    Sql last =
        Sql.words(
            pull.query()
                .subquery(
                    Sql.words(selection.distinct() ? "DISTINCT" : "", key), List.of(inPartition())),
            "ORDER BY",
            key,
            isDescending() ? "DESC" : "",
            "LIMIT 1 OFFSET",
            count - 1);
    String names = IntStream.rangeClosed(1, keys).mapToObj(Names::column).collect(joining(", "));
    return Sql.concat(
        "SELECT ",
        names,
        ", COALESCE((",
        last,
        "), dormer_last) AS dormer_last FROM (",
        groups,
        ") ",
        PARTITIONS);
  }

  /** The keys of each partition, and an aggregate of it as {@code dormer_last}. */
  private Sql groups(Sql aggregate) {
    int keys = selection.partitionKeys();
    BackendQuery query = pull.query();
    if (keys > 1 || query.isFiltered() || pull.sorting().scansLoosely()) {
      return Sql.words(
          query.subquery(
              Sql.concat(pull.keys().named(keys), ", ", aggregate, " AS dormer_last"), List.of()),
          "GROUP BY",
          Sql.join(", ", IntStream.range(0, keys).mapToObj(pull.keys()::get).toList()));
    }
    // The NULL that ends the recursion also stands for the partition of NULLs.
    Sql key = pull.keys().get(0);
    Sql lowest = Sql.concat("MIN(", key, ")");
    Sql next = query.subquery(lowest, List.of(Sql.words(key, "> dormer_keys.dormer_1")));
    return Sql.concat(
        "WITH RECURSIVE dormer_keys (dormer_1) AS (SELECT (",
        query.subquery(lowest, List.of()),
        ") UNION ALL SELECT (",
        next,
        ") FROM dormer_keys WHERE dormer_1 IS NOT NULL) SELECT dormer_1, (",
        query.subquery(aggregate, List.of(inPartition())),
        ") AS dormer_last FROM dormer_keys ",
        PARTITIONS);
  }

  private Sql inPartition() {
    return Sql.join(
        " AND ",
        IntStream.range(0, selection.partitionKeys())
            .mapToObj(
                i ->
                    Sql.words(
                        pull.keys().get(i),
                        pull.sorting().notDistinct(),
                        PARTITIONS + "." + Names.column(i + 1)))
            .toList());
  }
}
