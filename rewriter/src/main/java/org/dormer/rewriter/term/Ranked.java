package org.dormer.rewriter.term;

import java.util.List;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.SqlType;

/**
 * The place of each value among the distinct ones, as the backend orders them. It is the key of a
 * value for which the backend offers none. Places hold only among rows that are ranked together.
 */
public final class Ranked extends Term {
  private final long maxBytes;

  public Ranked(Term values) {
    this(values, Long.MAX_VALUE);
  }

  /** For a backend that orders strings by their beginnings: longer ones than this are refused. */
  public Ranked(Term values, long maxBytes) {
    super(values.toString(), DataType.of(SqlType.BIGINT, 19, 0), List.of(values));
    this.maxBytes = maxBytes;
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
