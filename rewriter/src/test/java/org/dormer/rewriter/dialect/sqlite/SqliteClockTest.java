package org.dormer.rewriter.dialect.sqlite;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.api.Test;

/** The zone decides {@code datetime('now', 'localtime', 'start of day', 'utc')} outside UTC. */
class SqliteClockTest {
  private static final Instant NOW = Instant.parse("2024-02-29T23:59:58.123456Z");

  @Test
  void anOldReleaseGetsNoZone() {
    assertThat(new SqliteClock(3_45_03).literal(NOW)).isEqualTo("'2024-02-29T23:59:58.123'");
  }

  @Test
  void aCurrentReleaseIsToldThatItIsUtc() {
    assertThat(new SqliteClock(3_46_00).literal(NOW)).isEqualTo("'2024-02-29T23:59:58.123Z'");
  }
}
