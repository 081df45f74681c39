package org.dormer.rewriter.bind;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Ordering;
import org.dormer.rewriter.syntax.Select;
import org.dormer.rewriter.term.Order;
import org.dormer.rewriter.term.Remote;
import org.dormer.rewriter.term.Term;
import org.jspecify.annotations.Nullable;

/**
 * A query block as terms.
 *
 * @param columns what the user sees of each of the {@code results}
 * @param distinct the keys of DISTINCT; empty without it
 * @param countsFoundRows whether the rows past the limit are to be counted
 */
public record BoundQuery(
    Block block,
    Function<List<Remote>, HandBackQuery> handBack,
    List<Column> columns,
    List<Term> results,
    List<Term> distinct,
    List<Order> orderBy,
    @Nullable Expr limit,
    @Nullable Expr offset,
    boolean countsFoundRows) {

  /** Binds a block. This sends the backend queries that read no rows. */
  public static BoundQuery of(Select select, Semantics semantics, Backend backend) {
    Results results = new Results(select, semantics, backend);
    Cut cut = new Cut(select, results, semantics);
    List<Ordering> orderings =
        select.orderBy().stream()
            .map(ordering -> ordering.with(results.ordering(ordering.expr())))
            .toList();
    orderings.forEach(ordering -> cut.add(ordering.expr()));
    Block block = new Block(select, results, cut, semantics);
    Compiler compiler = new Compiler(semantics, backend, cut, block);

    List<Column> columns = new ArrayList<>();
    List<Term> terms = new ArrayList<>();
    List<Term> distinct = new ArrayList<>();
    for (Select.Result result : results.all()) {
      terms.add(compiler.term(result.expr()));
      columns.add(compiler.column(result));
      if (select.distinct()) {
        distinct.add(semantics.keys().sortKey(result.expr(), compiler));
      }
    }
    List<Order> orderBy =
        orderings.stream()
            .map(
                ordering ->
                    WindowCompiler.order(
                        ordering, semantics.keys().sortKey(ordering.expr(), compiler)))
            .toList();
    return new BoundQuery(
        block,
        compiler::handBackQuery,
        columns,
        terms,
        distinct,
        orderBy,
        select.limit(),
        select.offset(),
        select.hints().modifiers().contains(Block.COUNT_FOUND_ROWS));
  }
}
