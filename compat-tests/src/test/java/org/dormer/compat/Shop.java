package org.dormer.compat;

import java.util.List;

/** One small table on each old engine, for the tests of libraries and tools. */
public enum Shop {
  MYSQL,
  SQLITE;

  public static final String WITH_TOTALS =
      "SELECT id, region, SUM(amount) OVER (PARTITION BY region ORDER BY id) AS total FROM sale";

  /** The last column of {@link #WITH_TOTALS}, in the order of {@code id}. */
  public static final List<Long> TOTALS = List.of(10L, 40L, 5L, 60L, 20L);

  /** A new database, which the caller closes. */
  public Scratch open() {
    return filled(this == MYSQL ? Scratch.on(Server.MYSQL_5_7) : Scratch.on(Sqlite.OLD));
  }

  /** Another database, with the same table. */
  public static Scratch filled(Scratch database) {
    return database.with(
        "CREATE TABLE sale (id INT PRIMARY KEY, region VARCHAR(10), amount INT)",
        "INSERT INTO sale VALUES (1, 'east', 10), (2, 'east', 30), (3, 'west', 5), (4, 'east', 20), (5, 'west', 15)");
  }
}
