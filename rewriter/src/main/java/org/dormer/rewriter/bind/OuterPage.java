package org.dormer.rewriter.bind;

import static java.util.Objects.requireNonNull;

import com.google.common.math.LongMath;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.dormer.evaluator.function.Rank;
import org.dormer.evaluator.scalar.Comparison;
import org.dormer.evaluator.scalar.Exact;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.dialect.WindowRules;
import org.dormer.rewriter.expression.Condition;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.Order;
import org.dormer.rewriter.expression.OverCall;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.expression.WindowFrame;
import org.dormer.rewriter.function.FunctionCatalog;
import org.dormer.rewriter.relation.RowSource;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Ordering;
import org.dormer.rewriter.syntax.Query;
import org.dormer.rewriter.syntax.Select;
import org.jspecify.annotations.Nullable;

/**
 * The ORDER BY and LIMIT of a block that gives one row for each of its tables' rows. A subquery of
 * its select list matters only for the rows up to the end of the page, and for their ties.
 */
record OuterPage(Query.Tail tail, List<Select.Result> results) {
  /** Null if the block has no such clauses, or if they apply to other rows. */
  static @Nullable OuterPage of(Select select) {
    Query.Tail tail = select.tail();
    boolean plain =
        !select.distinct()
            && select.groupBy().isEmpty()
            && select.having().isEmpty()
            && !select.isOneGroup()
            && !select.hasWindows()
            && select.qualify() == null;
    return plain && tail.limit() != null && !tail.orderBy().isEmpty()
        ? new OuterPage(tail, select.results().toList())
        : null;
  }

  /** Those of all the block's rows. Empty unless Dormer orders them just as the backend does. */
  Optional<RowSource> rows(BackendTables tables, Context context) {
    Scope scope = new Compiler(context, Compiler.namesOnly(tables::find));
    List<Order> order = new ArrayList<>();
    for (Ordering ordering : tail.orderBy()) {
      Expr key = ordering.expr();
      // MySQL sorts by only the beginning of a long string.
      if (!context.isColumn(key)
          || results.stream()
              .anyMatch(
                  result ->
                      result.alias() != null && context.fold(result.alias()).equals(key.name()))
          || tables
              .find(key)
              .filter(
                  column ->
                      !Set.of(Encoding.TEXT, Encoding.BYTES).contains(column.type().encoding()))
              .isEmpty()) {
        return Optional.empty();
      }
      order.add(Order.of(ordering, context.semantics().keys().sortKey(key, scope)));
    }
    DataType type = context.semantics().windows().type(WindowRules.Result.COUNT);
    Expr call = Expr.parse("RANK()", context.semantics().grammar());
    OverCall.Over over =
        new OverCall.Over(List.of(), List.of(), order, WindowFrame.WHOLE_PARTITION);
    OverCall rank =
        new OverCall(
            call,
            type,
            over,
            List.of(),
            FunctionCatalog.properties(call, false),
            none -> new Rank(),
            null);
    Semantics semantics = context.semantics();
    Term end =
        LocalCall.parameter(
            "the end of the page", type, backend -> Exact.constant(end(semantics, backend)));
    Term test = LocalCall.of(call + " <= " + end, rank, end, type, Comparison.LESS_OR_EQUAL::of);
    return Optional.of(
        new RowSource.Windows(tables.scan(), List.of(rank), false)
            .where(
                List.of(new Condition(test.toString(), test, List.of(rank), null, List.of(end)))));
  }

  private long end(Semantics semantics, Backend backend) {
    Expr offset = tail.offset();
    return LongMath.saturatedAdd(
        semantics.rowCount(requireNonNull(tail.limit()), backend).orElse(Long.MAX_VALUE),
        offset == null ? 0 : semantics.rowCount(offset, backend).orElse(0));
  }
}
