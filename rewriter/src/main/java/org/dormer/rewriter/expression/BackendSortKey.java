package org.dormer.rewriter.expression;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.SqlType;
import org.jspecify.annotations.Nullable;

/**
 * The place of each value among the distinct ones, as the backend orders them. It is the key of a
 * value for which the backend offers none. Places hold only among rows that are ranked together.
 */
public final class BackendSortKey extends Term {
  private final long maxBytes;
  private final @Nullable Supplier<RowWise.Unary> check;

  public BackendSortKey(Term values) {
    this(values, Long.MAX_VALUE);
  }

  /** For a backend that orders strings by their beginnings: longer ones than this are refused. */
  public BackendSortKey(Term values, long maxBytes) {
    this(values, maxBytes, null);
  }

  /**
   * For a backend that cannot order every set of values.
   *
   * @param check makes what passes on the distinct values, which it gets in the evaluator's order
   */
  public BackendSortKey(Term values, Supplier<RowWise.Unary> check) {
    this(values, Long.MAX_VALUE, check);
  }

  private BackendSortKey(Term values, long maxBytes, @Nullable Supplier<RowWise.Unary> check) {
    super(values.toString(), DataType.of(SqlType.BIGINT, 19, 0), List.of(values));
    this.maxBytes = maxBytes;
    this.check = check;
  }

  /** The check for one ranking. */
  public Optional<RowWise.Unary> newCheck() {
    return Optional.ofNullable(check).map(Supplier::get);
  }

  public long maxBytes() {
    return maxBytes;
  }

  public Term values() {
    return inputs().get(0);
  }

  @Override
  public boolean isPulled() {
    return false;
  }
}
