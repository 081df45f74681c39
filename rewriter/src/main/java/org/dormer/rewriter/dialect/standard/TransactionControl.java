package org.dormer.rewriter.dialect.standard;

import java.util.Optional;
import java.util.stream.Stream;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Transactions.Unit;

/** What a standard backend is told about transactions. It does each through JDBC, not as SQL. */
public enum TransactionControl {
  /** Begins a transaction that sees one state of the data, unless the caller has one open. */
  BEGIN_SNAPSHOT,
  /** Begins a part that can be undone alone. */
  SAVEPOINT,
  /** Ends what was begun last, and keeps its changes. */
  KEEP,
  UNDO;

  /** The statement that stands for this one. */
  Sql sql() {
    return Sql.of("{dormer " + this + "}");
  }

  /** Begins a unit with this. */
  Unit begin(Backend backend) {
    backend.execute(sql());
    return keep -> backend.execute((keep ? KEEP : UNDO).sql());
  }

  public static Optional<TransactionControl> of(Sql statement) {
    return Stream.of(values()).filter(control -> control.sql().equals(statement)).findFirst();
  }
}
