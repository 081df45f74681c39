package org.dormer.rewriter.execution;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Names;
import org.dormer.rewriter.plan.Selection;

/** Asks for the partitions of the rows that meet a condition, and reads only those. */
record PartitionSeek(Pull pull, Selection.Partitions selection) implements Seek {
  /** SQLite takes 999 parameters. */
  private static final int MAX_PARTITIONS = 500;

  @Override
  public Optional<Rows> read() {
    Sql condition = selection.matches().condition();
    Batch keys =
        pull.ask(
            Sql.words(
                "SELECT DISTINCT",
                Names.column(1),
                "FROM",
                MatchingRows.keysOf(pull, condition),
                "LIMIT",
                MAX_PARTITIONS + 1),
            List.of(pull.node().keys().get(0).column().type()));
    if (keys.columns().isEmpty() || keys.size() > MAX_PARTITIONS) {
      pull.node().hints().seeks = false;
      return Optional.empty();
    } else if (keys.size() == 0) {
      return Optional.of(Rows.of());
    }
    boolean withNull = IntStream.range(0, keys.size()).anyMatch(keys.column(0)::isNull);
    return selection
        .matches()
        .writer()
        .list(keys)
        .map(
            list ->
                Sql.concat(
                    pull.keys().get(0),
                    " IN (",
                    list,
                    ")",
                    withNull ? Sql.words(" OR", pull.keys().get(0), "IS NULL") : ""))
        .flatMap(
            partitions -> MatchingRows.read(pull, condition, List.of(partitions), List.of(), ""))
        .flatMap(found -> pull.unlessTied(found.rows(), selection.seesTies()));
  }
}
