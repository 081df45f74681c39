package org.dormer.rewriter.plan;

import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptCluster;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.expression.Order;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.relation.QueryBlock;
import org.jspecify.annotations.Nullable;

/** Reads the rows of a query from the backend. */
final class Pull extends LeafStep {
  private final Sql query;
  private final @Nullable QueryBlock block;

  /** How many rows the query gave when it was last read to its end. */
  private long lastRows = Long.MAX_VALUE;

  /** Takes the block that the query was made from, or null if it is the caller's own. */
  Pull(RelOptCluster cluster, Sql query, List<Term> terms, @Nullable QueryBlock block) {
    super(cluster, terms);
    this.query = query;
    this.block = block;
  }

  /** A step that gives at least the rows wished for, if the backend can pick those. */
  Optional<Step> first(FirstRowsPull.Wish wish) {
    return Optional.ofNullable(block)
        .filter(source -> wish.order().stream().map(Order::key).allMatch(terms()::contains))
        .flatMap(source -> source.pullFirst(terms(), wish.order()))
        .map(ordered -> new FirstRowsPull(this, ordered, wish));
  }

  @Override
  Rows read(Run run) {
    Rows rows = read(query, lastRows, run);
    return new Rows() {
      private long count;

      @Override
      public @Nullable Batch next() {
        Batch batch = rows.next();
        count += batch == null ? 0 : batch.size();
        lastRows = batch == null ? count : Long.MAX_VALUE;
        return batch;
      }

      @Override
      public void close() {
        rows.close();
      }
    };
  }

  /** Runs a query for the columns of this step. */
  Rows read(Sql text, long likelyRows, Run run) {
    List<DataType> types = terms().stream().map(Term::type).toList();
    return block == null
        ? run.attempt().last().read(run.fill(text), types, likelyRows)
        : run.backend()
            .read(SurveyedRows.query(text, terms(), block, likelyRows, run), types, likelyRows);
  }

  @Override
  String details() {
    return "sql: " + query;
  }
}
