package org.dormer.compat.clients;

import java.util.List;

/**
 * What every client does: it stores an awkward text, rolls a second one back, runs a window query
 * with a parameter, and meets an error.
 */
final class Chores {
  static final String TEXT = "it's \\' OR 1=1 -- \"naïve\" 😀 ? \n\0 100% \\";

  static final List<String> SET_UP =
      List.of(
          "CREATE TABLE notes (id INT PRIMARY KEY, body VARCHAR(100))",
          "CREATE TABLE sales (id INT PRIMARY KEY, amount INT)",
          "INSERT INTO sales VALUES (1, 5), (2, 20), (3, 30), (4, 20)");

  static final String WINDOW_QUERY =
      "SELECT id, RANK() OVER (ORDER BY amount DESC), SUM(amount) OVER (ORDER BY id)"
          + " FROM sales WHERE id > ? ORDER BY id";

  static final String TRANSCRIPT =
      """
      1 intact
      2 2 20
      3 1 50
      4 2 70
      error 1146
      """;

  private Chores() {}
}
