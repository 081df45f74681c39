package org.dormer.compat.project;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import org.dormer.compat.Java;
import org.junit.jupiter.api.Test;

class CommandJarIT {
  private static final Path JAR = Path.of("..", "proxy-server", "target", "dormer.jar");
  private static final String NOT_PACKAGED = "(javax?|com\\.sun|org\\.jspecify)\\..*";

  @Test
  void runsTheDemoByItself() throws IOException, InterruptedException {
    assertThat(Java.run("-jar", JAR.toString(), "demo"))
        .contains("Sent to SQLite")
        .doesNotContain("SLF4J", "WARNING");
  }

  /** The driver's jar is trimmed to what the driver uses, and its libraries are relocated. */
  @Test
  void holdsEveryClassThatTheProxyNames() throws IOException {
    Set<String> packaged = Set.copyOf(DriverJarIT.classes(JAR));
    JavaClasses proxy = new ClassFileImporter().importPath(JAR.resolveSibling("classes"));
    assertThat(
            proxy.stream()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .map(use -> use.getTargetClass().getBaseComponentType())
                .filter(type -> !type.isPrimitive() && !type.getName().matches(NOT_PACKAGED))
                .map(type -> type.getName().replace('.', '/') + ".class")
                .distinct())
        .isNotEmpty()
        .allMatch(packaged::contains);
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
