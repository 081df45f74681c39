package org.dormer.compat.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.dormer.compat.Java;
import org.junit.jupiter.api.Test;

class CommandJarIT {
  private static final Path JAR = Path.of("..", "proxy-server", "target", "dormer.jar");

  @Test
  void runsTheDemoByItself() throws IOException, InterruptedException {
    assertThat(Java.run("-jar", JAR.toString(), "demo"))
        .contains("Sent to SQLite")
        .doesNotContain("SLF4J", "WARNING");
  }

  /** Connector/J is under the GPL. */
  @Test
  void holdsNoVendorDriverButSqlites() throws IOException {
    assertThat(DriverJarIT.classes(JAR))
        .contains("org/sqlite/JDBC.class")
        .filteredOn(name -> name.matches(".*(mysql/cj/|mariadb/jdbc/).*"))
        .isEmpty();
  }
}
