package org.dormer.rewriter.relation;

/** Rows that are computed once and stored, for others to read. */
public interface Stored {
  /** Whatever reads them has a higher number. */
  int number();

  RowSource source();
}
