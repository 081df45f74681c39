package org.dormer.driver.stats;

import java.util.Optional;

/** What each of Dormer's statements can be {@linkplain java.sql.Wrapper#unwrap unwrapped} to. */
public interface StatsSource {
  /**
   * The figures of the latest execution, whether it is running, has failed or is done; empty if it
   * was the database's own. Any thread may call this.
   */
  Optional<ExecutionStats> figures();
}
