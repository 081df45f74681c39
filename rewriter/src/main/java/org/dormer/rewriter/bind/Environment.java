package org.dormer.rewriter.bind;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.syntax.From;
import org.dormer.rewriter.syntax.Select;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.WithClause;
import org.jspecify.annotations.Nullable;

/**
 * What a query can see around it.
 *
 * @param tables the WITH queries, by folded name
 * @param around the block in whose expressions the query stands, if any
 * @param nested whether it is a subquery at all
 * @param repeated whether the query is run once for each row around it
 */
record Environment(
    Map<String, CommonTable> tables, @Nullable Frame around, boolean repeated, boolean nested) {
  static final Environment EMPTY = new Environment(Map.of(), null, false, false);

  /** The clauses of a block, or of an UPDATE or DELETE, that its subqueries may read from. */
  record Frame(
      Select.Hints hints,
      From tables,
      Span from,
      Span where,
      Span groupBy,
      boolean plainGroups,
      List<Select.Result> results,
      Assignments assignments,
      @Nullable OuterPage page) {}

  Environment with(String name, CommonTable table) {
    Map<String, CommonTable> more = new HashMap<>(tables);
    more.put(name, table);
    return new Environment(more, around, repeated, nested);
  }

  Environment within(@Nullable Frame frame) {
    return new Environment(tables, frame, repeated, true);
  }

  Environment repeatedly() {
    return new Environment(tables, around, true, nested);
  }

  Optional<CommonTable> table(From.Leaf leaf) {
    return leaf.isSimpleName()
        ? Optional.ofNullable(tables.get(leaf.source().first().folded()))
            .filter(table -> table.answersTo(leaf.source()))
        : Optional.empty();
  }

  /**
   * This environment and the queries of a WITH clause, which reaches to the end of {@code scope}.
   */
  Environment define(WithClause clause, Span scope, Context context) {
    Environment inner = this;
    List<CommonTable> defined = new ArrayList<>();
    for (WithClause.Definition definition : clause.definitions()) {
      CommonTable table = new CommonTable(definition, scope, context);
      Environment next = inner.with(definition.name(), table);
      table.see(clause.recursive() ? next : inner);
      defined.add(table);
      inner = next;
    }
    if (context.has(Semantics.DialectTrait.WITH_SEES_ALL)) {
      for (CommonTable table : defined) {
        table.see(inner);
      }
    }
    return inner;
  }
}
