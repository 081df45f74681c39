package org.dormer.benchmarks;

import java.sql.SQLException;
import java.util.Optional;

/** One way to do the work of an {@link InterleavedRun}. */
interface Candidate extends AutoCloseable {
  /**
   * Does the work once, with the part that counts inside {@link Stopwatch#time}.
   *
   * @return the answer, unless this candidate's is not meant to match the others'
   */
  Optional<ResultChecksum> run(int round, Stopwatch watch) throws Exception;

  @Override
  default void close() throws SQLException {}
}
