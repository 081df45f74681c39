package org.dormer.evaluator.ranking;

/** Receives the ranks of a {@link Ranking} as they enter and leave the frame. */
public interface RankSet {
  /** Becomes empty, as the ranking has changed. */
  void reset();

  /** Adds a rank that is not in the set. */
  void add(long rank);

  /** Removes a rank that is in the set. */
  void remove(long rank);
}
