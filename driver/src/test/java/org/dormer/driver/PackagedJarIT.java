package org.dormer.driver;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.sqlite.JDBC;

/** Checks dormer-jdbc.jar, after it was built. */
final class PackagedJarIT {
  private static final Path JAR = Path.of("target", "dormer-jdbc.jar");

  @Test
  void holdsNoClassOutsideDormersPackages() throws IOException {
    try (ZipFile jar = new ZipFile(JAR.toFile())) {
      List<String> files =
          jar.stream().map(ZipEntry::getName).filter(name -> !name.endsWith("/")).toList();
      assertThat(files).contains("META-INF/LICENSE", "META-INF/NOTICE", "META-INF/THIRD-PARTY.txt");
      assertThat(files)
          .filteredOn(name -> !name.startsWith("org/dormer/"))
          .allMatch(name -> name.startsWith("META-INF/") && !name.endsWith(".class"));
    }
  }

  @Test
  void runsSilentlyAndLoadsCalciteOnlyForAWindow() throws Exception {
    List<String> loaded = Collections.synchronizedList(new ArrayList<>());
    URL[] classPath = {
      JAR.toUri().toURL(), JDBC.class.getProtectionDomain().getCodeSource().getLocation()
    };
    PrintStream standardError = System.err;
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    System.setErr(new PrintStream(errors, true, UTF_8));
    try (URLClassLoader loader =
            new URLClassLoader(classPath, ClassLoader.getPlatformClassLoader()) {
              @Override
              protected Class<?> findClass(String name) throws ClassNotFoundException {
                loaded.add(name);
                return super.findClass(name);
              }
            };
        Connection connection = connect(loader);
        Statement statement = connection.createStatement()) {
      statement.executeUpdate("CREATE TABLE t (x); INSERT INTO t VALUES (1), (2)");
      assertThat(statement.executeQuery("SELECT max(x) AS \"over\" FROM t").getInt(1)).isEqualTo(2);
      assertThat(loaded).noneMatch(name -> name.contains("shaded"));

      String query =
          "SELECT DISTINCT hex(SUM(x) OVER (ORDER BY x)), RANK() OVER (ORDER BY -x) r FROM t ORDER BY r LIMIT 1";
      assertThat(statement.executeQuery(query).getString(1)).isEqualTo("33");
      assertThat(statement.executeQuery("EXPLAIN " + query).next()).isTrue();
      assertThat(loaded).anyMatch(name -> name.contains("shaded"));
    } finally {
      System.setErr(standardError);
    }
    assertThat(errors.toString(UTF_8)).doesNotContain("SLF4J");
  }

  private static Connection connect(ClassLoader loader) throws SQLException {
    List<Driver> drivers =
        ServiceLoader.load(Driver.class, loader).stream().map(ServiceLoader.Provider::get).toList();
    assertThat(drivers)
        .extracting(driver -> driver.getClass().getSimpleName())
        .containsExactly("DormerDriver", "JDBC");
    return drivers
        .get(0)
        .connect("jdbc:dormer:sqlite::memory:?dormer.mode=always", new Properties());
  }
}
