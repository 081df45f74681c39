package org.dormer.driver;

/** Tells whether Dormer is active on a connection. Get it with {@link java.sql.Wrapper#unwrap}. */
public interface Coverage {
  /** Whether Dormer emulates no statement: its mode is never, or it leaves this database alone. */
  boolean passesEverything();
}
