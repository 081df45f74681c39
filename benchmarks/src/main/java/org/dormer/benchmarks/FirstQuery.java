package org.dormer.benchmarks;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;

/** A new JVM that connects through Dormer, reads one result and ends. */
public record FirstQuery(Dataset database, String sql) implements Candidate {
  /** Takes the URL and the query. */
  public static void main(String[] arguments) throws SQLException {
    try (Connection connection = DriverManager.getConnection(arguments[0]);
        Statement statement = connection.createStatement()) {
      ResultChecksum.read(statement.executeQuery(arguments[1]), false);
    }
  }

  @Override
  public Optional<ResultChecksum> run(int round, Stopwatch watch) throws Exception {
    ProcessBuilder command =
        new ProcessBuilder(
                ProxyProcess.JAVA,
                "-classpath",
                classPath(),
                FirstQuery.class.getName(),
                database.dormerUrl(),
                sql)
            .inheritIO();
    int status = watch.time(() -> command.start().waitFor());
    if (status != 0) {
      throw new IOException("The new JVM ended with status " + status);
    }
    return Optional.empty();
  }

  private String classPath() throws URISyntaxException {
    Path own = Path.of(getClass().getProtectionDomain().getCodeSource().getLocation().toURI());
    return own + File.pathSeparator + Dataset.DORMER + File.pathSeparator + database.vendorJar();
  }
}
