package org.dormer.rewriter.backend;

/** What JDBC tells of the transaction that a connection's next statement would run in. */
public enum TransactionState {
  /** The statement would be a transaction of its own. */
  AUTOCOMMIT,
  /** Other clients' commits may show between two statements. */
  OPEN,
  /** All its statements see one state of the data. */
  ISOLATED
}
