package org.dormer.evaluator.spill;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import org.dormer.evaluator.EvaluationException;
import org.junit.jupiter.api.Test;

class SpillDiskTest {
  private static final long MB = 1 << 20;
  private static final long NO_LIMIT = Long.MAX_VALUE;

  private long size = 1000 * MB;
  private long free = 600 * MB;

  private final SpillDisk disk =
      new SpillDisk(
          new File("spill") {
            @Override
            public long getTotalSpace() {
              return size;
            }

            @Override
            public long getUsableSpace() {
              return free;
            }
          });

  @Test
  void allQueriesTogetherTakeHalfOfTheFreeRoom() {
    for (int query = 0; query < 3; query++) {
      disk.take(100 * MB, NO_LIMIT);
      free -= 100 * MB;
    }
    assertThatThrownBy(() -> disk.take(1, NO_LIMIT))
        .isInstanceOf(EvaluationException.class)
        .hasMessageContaining("queries hold 300 MB there, and 300 MB are free");
    disk.giveBack(100 * MB);
    free += 100 * MB;
    assertThat(disk.room(NO_LIMIT)).isEqualTo(100 * MB);
  }

  @Test
  void aLargerLimitRaisesTheShareButTheLastTwentiethStaysFree() {
    assertThat(disk.room(400 * MB)).isEqualTo(400 * MB);
    assertThat(disk.room(900 * MB)).isEqualTo(550 * MB);
    free = 50 * MB;
    assertThat(disk.room(NO_LIMIT)).isZero();
  }

  @Test
  void aFileSystemThatTellsNoSizeLeavesOnlyTheLimit() {
    size = 0;
    free = 0;
    assertThat(disk.room(MB)).isEqualTo(MB);
  }
}
