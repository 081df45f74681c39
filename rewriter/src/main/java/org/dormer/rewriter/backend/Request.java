package org.dormer.rewriter.backend;

import java.util.List;

/** A call of a {@link Backend} that is about to be made. */
public sealed interface Request {
  Sql sql();

  Request with(Sql other);

  /** {@link Backend#describe}. */
  record Describe(Sql sql) implements Request {
    @Override
    public Request with(Sql other) {
      return new Describe(other);
    }
  }

  /** {@link Backend#probe} or {@link Backend#inspect}. */
  record Probe(Sql sql) implements Request {
    @Override
    public Request with(Sql other) {
      return new Probe(other);
    }
  }

  /** {@link Backend#read}. */
  record Read(Sql sql, List<DataType> types, long likelyRows) implements Request {
    @Override
    public Request with(Sql other) {
      return new Read(other, types, likelyRows);
    }
  }

  /** {@link Backend#execute}. */
  record Execute(Sql sql) implements Request {
    @Override
    public Request with(Sql other) {
      return new Execute(other);
    }
  }
}
