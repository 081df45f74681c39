package org.dormer.rewriter.execution;

import java.util.List;
import java.util.stream.IntStream;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Names;
import org.dormer.rewriter.dialect.SortingRules;
import org.dormer.rewriter.plan.BackendQueryNode;
import org.dormer.rewriter.plan.Selection;

/** The keys of a pull's selection as SQL, and the index that they call for. */
record SeekKeys(BackendQueryNode node) {
  /** One of them, as an expression over the tables. */
  Sql get(int index) {
    BackendQueryNode.Key key = node.keys().get(index);
    return Sql.concat(node.query().text(key.column()), key.suffix());
  }

  /** The first so many, under the names {@code dormer_1} and on. */
  Sql named(int count) {
    return Sql.join(
        ", ",
        IntStream.range(0, count)
            .mapToObj(i -> Sql.words(get(i), "AS", Names.column(i + 1)))
            .toList());
  }

  /** A query for the first so many keys of the first rows in their order. */
  Sql firstValues(int count, long rows) {
    boolean directed = node.selection() instanceof Selection.First;
    List<Sql> order =
        IntStream.range(0, count)
            .mapToObj(
                i -> Sql.words(get(i), directed && node.keys().get(i).descending() ? "DESC" : ""))
            .toList();
    return Sql.words(
        node.query().subquery(count == 0 ? "1" : named(count), List.of()),
        count == 0 ? "" : "ORDER BY",
        Sql.join(", ", order),
        "LIMIT",
        rows);
  }

  /** How many keys an index must start with. */
  int indexed() {
    Selection selection = node.selection();
    if (selection instanceof Selection.Top top) {
      return top.partitionKeys() + 1;
    }
    return selection == null || selection instanceof Selection.First ? node.keys().size() : 1;
  }

  /** To count rows or to group them pays only within an index. */
  boolean needCoveringIndex() {
    return node.selection() instanceof Selection.Top
        || (node.selection() instanceof Selection.Range range && !range.counts().isEmpty());
  }

  /** Asks the backend. */
  boolean haveIndex(Backend backend) {
    SortingRules.IndexUse use =
        node.query()
            .semantics()
            .sorting()
            .orElseThrow()
            .indexUse(firstValues(indexed(), 1), backend);
    return needCoveringIndex()
        ? use == SortingRules.IndexUse.COVERING
        : use != SortingRules.IndexUse.NONE;
  }
}
