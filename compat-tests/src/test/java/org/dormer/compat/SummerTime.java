package org.dormer.compat;

import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.stream.Stream;

/** A time zone whose clocks change. New MySQL servers know none. */
public final class SummerTime {
  /** In 2024 its clocks skip 02:00 to 03:00 on 31 March, and repeat that hour on 27 October. */
  public static final String ZONE = "Europe/Berlin";

  private static final int ID = 1_000_000;
  private static final int CHANGES = 100;

  private SummerTime() {}

  /** Teaches the database's server the zone, from 1980 to 2029. */
  public static void teach(Scratch database) throws SQLException {
    ZoneRules rules = ZoneId.of(ZONE).getRules();
    String changes =
        Stream.iterate(
                rules.nextTransition(Instant.EPOCH),
                change -> rules.nextTransition(change.getInstant()))
            .limit(CHANGES)
            .map(SummerTime::row)
            .collect(joining(", "));
    database.execute(
        "INSERT IGNORE INTO mysql.time_zone VALUES (%d, 'N')".formatted(ID),
        "INSERT IGNORE INTO mysql.time_zone_transition_type"
            + " VALUES (%1$d, 0, 3600, 0, 'CET'), (%1$d, 1, 7200, 1, 'CEST')".formatted(ID),
        "INSERT IGNORE INTO mysql.time_zone_transition VALUES " + changes,
        "INSERT IGNORE INTO mysql.time_zone_name VALUES ('%s', %d)".formatted(ZONE, ID));
  }

  private static String row(ZoneOffsetTransition change) {
    return "(%d, %d, %d)".formatted(ID, change.toEpochSecond(), change.isGap() ? 1 : 0);
  }
}
