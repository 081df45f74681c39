package org.dormer.compat.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.dormer.compat.Sqlite;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each statement keeps its connection and its plan from one fault to the next. */
@Timeout(value = 10, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DiskFaultTest {
  @RegisterExtension
  static final Scratch sqlite = Scratch.on(Sqlite.CURRENT).with(Workload.tables(2500));

  @RegisterExtension
  static final Scratch server = Scratch.on(Server.MARIADB).with(Workload.tables(2500));

  @RegisterExtension
  static final Scratch oldSqlite = Scratch.on(Sqlite.OLD).with(Workload.tables(2500));

  static Stream<Arguments> cases() {
    List<Arguments> cases = new ArrayList<>();
    for (Workload workload : Workload.values()) {
      cases.add(Arguments.of(workload, sqlite, Way.DRIVER));
      if (Sample.ALL || workload.compareTo(Workload.UPLOAD) >= 0) {
        cases.add(Arguments.of(workload, server, Way.DRIVER));
      }
      if (Sample.ALL || workload == Workload.SORT || workload == Workload.INSERT) {
        cases.add(Arguments.of(workload, oldSqlite, Way.DRIVER));
        cases.add(Arguments.of(workload, server, Way.RELAY));
      }
    }
    return cases.stream();
  }

  @ParameterizedTest(autoCloseArguments = false)
  @MethodSource("cases")
  void aFailingFullOrDamagedDiskIsAnError(Workload workload, Scratch database, Way way)
      throws Exception {
    List<String> expected = Rig.expected(database, workload);
    try (Rig rig = new Rig(database, way)) {
      Disk disk = rig.disk;
      assertThat(rig.run(workload)).isEqualTo(new Rig.Outcome(expected, null));
      int transfers = disk.transfers.disarm();

      for (int step : Sample.of("fail " + workload, transfers, 4)) {
        disk.transfers.arm(
            step,
            () -> {
              throw new IOException("Input/output error");
            });
        Rig.Outcome outcome = rig.run(workload);
        assertThat(outcome.error())
            .as("transfer %d", step)
            .hasMessageContainingAll("dormer.spillDir", "Input/output error");
        rig.assertRightOrFailed(workload, outcome, expected, "after failing transfer " + step);
      }
      for (int step : Sample.of("damage " + workload, transfers, 2)) {
        disk.transfers.arm(step, () -> damage(disk, step));
        rig.assertRightOrFailed(workload, rig.run(workload), expected, "after damage at " + step);
      }
      disk.transfers.disarm();
      for (int tenths : Sample.of("fill " + workload, 9, 1)) {
        disk.capacity = disk.highWater * tenths / 10;
        Rig.Outcome outcome = rig.run(workload);
        assertThat(outcome.error()).hasMessageContaining("No space left");
        rig.assertRightOrFailed(workload, outcome, expected, "on a full disk");
      }
      disk.capacity = Long.MAX_VALUE;
      assertThat(rig.run(workload)).isEqualTo(new Rig.Outcome(expected, null));
    }
  }

  /** Cuts the file in half, or flips a bit in every kilobyte. */
  private static void damage(Disk disk, int step) throws IOException {
    for (FileChannel file : disk.files) {
      if (step % 3 == 0) {
        file.truncate(file.size() / 2);
        continue;
      }
      ByteBuffer one = ByteBuffer.allocate(1);
      for (long at = step % 1024; file.read(one.clear(), at) > 0; at += 1024) {
        file.write(one.put(0, (byte) (one.get(0) ^ 1)).rewind(), at);
      }
    }
  }

  @Test
  void aReaderThatGoesOnAfterAnErrorMissesNoRow() throws Exception {
    try (Rig rig = new Rig(sqlite);
        Statement statement = rig.connection.createStatement()) {
      ResultSet result = statement.executeQuery(Workload.SORT.sql);
      rig.disk.transfers.arm(
          1,
          () -> {
            throw new IOException("Input/output error");
          });
      List<String> rows = new ArrayList<>();
      assertThatThrownBy(() -> Rig.read(result, rows)).isInstanceOf(SQLException.class);
      Rig.read(result, rows);
      assertThat(rows.stream().sorted().toList().equals(Rig.expected(sqlite, Workload.SORT)))
          .isTrue();
    }
  }

  @Test
  void anAbandonedResultIsFreedByALaterStatement() throws Exception {
    try (Rig rig = new Rig(sqlite)) {
      assertThat(rig.connection.createStatement().executeQuery(Workload.SORT.sql).next()).isTrue();
      assertThat(rig.disk.files).hasSize(1);
      Rig.await(
          "the file is closed",
          () -> {
            System.gc();
            rig.execute("SELECT 1");
            return rig.disk.files.isEmpty();
          });
      rig.assertNothingLeft("after the collection");
    }
  }
}
