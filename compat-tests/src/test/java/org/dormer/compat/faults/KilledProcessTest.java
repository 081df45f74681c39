package org.dormer.compat.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
@Timeout(120)
class KilledProcessTest {
  /** Sorts rows without end. */
  static final class Spiller {
    public static void main(String[] arguments) throws SQLException {
      String url =
          "jdbc:dormer:sqlite::memory:?dormer.mode=always&dormer.memory=1m&dormer.spillLimit=2g&dormer.spillDir=";
      try (Connection connection = DriverManager.getConnection(url + arguments[0]);
          Statement statement = connection.createStatement()) {
        statement.execute(
            "CREATE VIEW endless AS WITH RECURSIVE c (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c) SELECT n FROM c");
        statement.execute("SELECT RANK() OVER (ORDER BY -n) FROM endless");
      }
    }
  }

  @Test
  void aProcessThatIsKilledInMidSpillLeavesNoFile(@TempDir Path directory) throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process process =
        new ProcessBuilder(
                java,
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Spiller.class.getName(),
                directory.toString())
            .start();
    try {
      while (!hasSpilled(process, directory.toRealPath())) {
        assertThat(process.waitFor(20, TimeUnit.MILLISECONDS)).as("ended by itself").isFalse();
      }
    } finally {
      process.destroyForcibly().waitFor();
    }
    assertThat(directory).isEmptyDirectory();
  }

  /** Such a file stays if the kill comes between its creation and its unlinking. */
  @Test
  void theNextStartRemovesWhatWasLeftAndNothingElse(@TempDir Path directory) throws Exception {
    Files.createFile(directory.resolve("dormer-" + UUID.randomUUID() + ".spill"));
    Path[] others = {
      Files.createFile(directory.resolve("dormer-notes.spill")),
      Files.createFile(directory.resolve("dormer-2027-01-02.spill")),
      Files.createFile(directory.resolve("dormer-8236409175.spill")),
      Files.createDirectory(directory.resolve("dormer-" + UUID.randomUUID() + ".spill"))
    };
    DriverManager.getConnection("jdbc:dormer:sqlite::memory:?dormer.spillDir=" + directory).close();
    try (Stream<Path> files = Files.list(directory)) {
      assertThat(files).containsExactlyInAnyOrder(others);
    }
  }

  private static boolean hasSpilled(Process process, Path directory) throws IOException {
    try (DirectoryStream<Path> descriptors =
        Files.newDirectoryStream(Path.of("/proc", String.valueOf(process.pid()), "fd"))) {
      for (Path descriptor : descriptors) {
        if (Files.readSymbolicLink(descriptor).startsWith(directory)
            && Files.size(descriptor) > 0) {
          assertThat(Files.getPosixFilePermissions(descriptor))
              .isEqualTo(PosixFilePermissions.fromString("rw-------"));
          return true;
        }
      }
      return false;
    } catch (NoSuchFileException closedMeanwhile) {
      return false;
    }
  }
}
