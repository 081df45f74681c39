package org.dormer.tools;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.dormer.compat.Account;
import org.dormer.compat.Scratch;
import org.dormer.compat.Shop;
import org.dormer.compat.Sqlite;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

final class LibreOfficeIT {
  @ParameterizedTest
  @EnumSource
  void opensASavedQuery(Shop shop, @TempDir Path folder) throws Exception {
    Path dormer = Path.of("..", "driver", "target", "dormer-jdbc.jar").toRealPath();
    Path vendor =
        Sqlite.OLD
            .jar()
            .resolveSibling(shop == Shop.MYSQL ? "mysql-connector.jar" : "sqlite-old.jar");
    Path log = folder.resolve("log");
    try (Scratch database = shop.open()) {
      Process script =
          new ProcessBuilder(
                  "/usr/bin/python3",
                  "src/test/resources/base.py",
                  folder.toString(),
                  database.url(Account.READER),
                  Shop.WITH_TOTALS + " ORDER BY id",
                  dormer.toString(),
                  vendor.toString())
              .redirectErrorStream(true)
              .redirectOutput(log.toFile())
              .start();
      try {
        assertThat(script.waitFor(4, TimeUnit.MINUTES)).as(Files.readString(log)).isTrue();
      } finally {
        script.descendants().forEach(ProcessHandle::destroyForcibly);
        script.destroyForcibly();
      }
    }
    String rows = " id region total\n5 west 20\n4 east 60\n3 west 5\n2 east 40\n1 east 10\n";
    assertThat(log).content().contains("parsed" + rows + "direct" + rows);
  }
}
