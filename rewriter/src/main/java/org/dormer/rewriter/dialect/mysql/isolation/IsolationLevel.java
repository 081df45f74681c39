package org.dormer.rewriter.dialect.mysql.isolation;

/** An isolation level. */
public enum IsolationLevel {
  READ_UNCOMMITTED,
  READ_COMMITTED,
  REPEATABLE_READ,
  SERIALIZABLE;

  /** The level that a variable such as {@code tx_isolation} names. */
  public static IsolationLevel of(String value) {
    return valueOf(value.replace('-', '_'));
  }

  /** Whether InnoDB keeps a snapshot for plain reads, and locks gaps for the others. */
  boolean isRepeatable() {
    return compareTo(REPEATABLE_READ) >= 0;
  }

  String sql() {
    return name().replace('_', ' ');
  }
}
