package org.dormer.rewriter.dialect.standard;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.rewriter.dialect.Keys;
import org.dormer.rewriter.dialect.PaddedWeights;
import org.dormer.rewriter.expression.BackendSortKey;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Problem;

/**
 * Sort keys. Numbers and times are their own, and what has no known order is ranked by the backend.
 */
final class StandardKeys implements Keys {
  /** The first bytes, in UTF-8, of the characters that UTF-16 puts after those of other planes. */
  private static final int FIRST_LATE = 0xEE;

  private static final int LAST_LATE = 0xEF;

  /** Added to one of those, this gives a byte above any that UTF-8 uses. */
  private static final int PAST_ALL = 0x10;

  private final Engine engine;
  private final TextOrders orders;
  private final Numbers numbers;
  private final Map<Term, Term> keys = new HashMap<>();

  StandardKeys(Engine engine, TextOrders orders, Numbers numbers) {
    this.engine = engine;
    this.orders = orders;
    this.numbers = numbers;
  }

  @Override
  public Term sortKey(Expr expr, Scope scope) {
    return keys.computeIfAbsent(
        scope.term(expr),
        term ->
            switch (term.type().name()) {
              case CHAR, VARCHAR -> textKey(term, orders.of(term, scope));
              case BINARY, VARBINARY ->
                  engine == Engine.DERBY
                      ? new BackendSortKey(term, () -> new DerbyBytes(expr))
                      : new BackendSortKey(term);
              case PRINTED -> new BackendSortKey(term);
              case TEXT, BLOB, OPAQUE ->
                  throw expr.span()
                      .error(
                          Problem.UNSUPPORTED,
                          "Dormer cannot compare the "
                              + term.type().declared()
                              + " values of `"
                              + expr
                              + "`",
                          "CAST them to a VARCHAR.");
              default -> numbers.steady(term);
            });
  }

  @Override
  public Term extremeKey(Expr expr, Scope scope) {
    return sortKey(expr, scope);
  }

  private static Term textKey(Term text, TextOrders.TextOrder order) {
    if (!order.binary()) {
      return new BackendSortKey(text);
    }
    return LocalCall.of(
        text,
        text.type(),
        values -> {
          Scalar units = order.utf16() ? batch -> inUtf16Order(values.evaluate(batch)) : values;
          return switch (order.spaces()) {
            case COUNT -> units;
            case PAD -> new PaddedWeights(new byte[] {' '}).of(units);
            case DROP -> RowWise.of(units, PaddedWeights::dropLastSpaces);
          };
        });
  }

  private static Vector inUtf16Order(Vector texts) {
    byte[] heap = texts.heap();
    if (IntStream.range(0, heap.length).noneMatch(i -> isLate(heap[i]))) {
      return texts;
    }
    RowWise.Unary reorder =
        (values, row, keys) -> {
          byte[] key = values.bytes(row);
          for (int i = 0; i < key.length; i++) {
            key[i] = (byte) (key[i] + (isLate(key[i]) ? PAST_ALL : 0));
          }
          keys.addText(key, 0, key.length);
        };
    return RowWise.of(Scalar.column(0), reorder).evaluate(new Batch(List.of(texts), texts.size()));
  }

  private static boolean isLate(byte first) {
    return first == (byte) FIRST_LATE || first == (byte) LAST_LATE;
  }
}
