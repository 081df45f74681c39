package org.dormer.driver;

/** What each of Dormer's connections can be {@linkplain java.sql.Wrapper#unwrap unwrapped} to. */
public interface Coverage {
  /** Whether Dormer takes on no statement: its mode is never, or it leaves this database alone. */
  boolean passesEverything();
}
