package org.dormer.driver.stats;

import java.util.Optional;

/** The statistics of a statement. Get it with {@link java.sql.Wrapper#unwrap}. */
public interface StatsSource {
  /**
   * The statistics of the latest execution, whether it is running, has failed or is done; empty if
   * it was the database's own. Any thread may call this.
   */
  Optional<ExecutionStats> stats();
}
