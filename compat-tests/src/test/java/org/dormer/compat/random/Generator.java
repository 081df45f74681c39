package org.dormer.compat.random;

import java.sql.SQLException;
import java.util.List;

/** A family of random statements. */
interface Generator {
  String name();

  /** Sets up the two sessions. */
  default void configure(Grammar grammar, Subject subject) throws SQLException {}

  /** The statements of one seed, on one dataset. */
  List<Trial> trials(Grammar grammar, Dice dice);
}
