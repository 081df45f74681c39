package org.dormer.compat.clients;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.dormer.compat.Prerequisites;

/** The programs that {@code scripts/clients} installs. */
@SuppressWarnings("ImmutableEnumChecker")
public enum Program {
  MARIADB("mariadb", "--version"),
  MARIADB_DUMP("mariadb-dump", "--version"),
  /** Debian's packages are invisible to any other Python. */
  PYTHON("/usr/bin/python3", "-c", "import pymysql"),
  FRAMEWORKS("/usr/bin/python3", "-c", "import django, MySQLdb, pymysql, sqlalchemy"),
  PHP("php", "--ri", "pdo_mysql"),
  NODE("node", "-e", "require('mysql2')");

  private static final Path NODE_MODULES =
      Path.of(
          System.getenv().getOrDefault("XDG_CACHE_HOME", System.getenv("HOME") + "/.cache"),
          "dormer/clients/node_modules");

  private final String executable;
  private final List<String> probe;

  Program(String executable, String... probe) {
    this.executable = executable;
    this.probe = List.of(probe);
  }

  public record Outcome(int status, String output, String errors) {
    public String successfulOutput() {
      assertThat(status).as("%s%s", output, errors).isZero();
      return output;
    }
  }

  /** Skips the calling test if the program is missing. In CI that is a failure instead. */
  public Outcome run(List<String> arguments, String input)
      throws IOException, InterruptedException {
    if (!isInstalled()) {
      Prerequisites.missing(this + " or its MySQL client is missing. Run scripts/clients.");
    }
    return execute(command(arguments), input);
  }

  private boolean isInstalled() throws InterruptedException {
    try {
      return execute(command(probe), "").status() == 0;
    } catch (IOException notOnThePath) {
      return false;
    }
  }

  private List<String> command(List<String> arguments) {
    List<String> command = new ArrayList<>(arguments);
    command.add(0, executable);
    return command;
  }

  static Outcome execute(List<String> command, String input)
      throws IOException, InterruptedException {
    Path in = Files.writeString(Files.createTempFile("dormer-client-", ".in"), input);
    Path out = Files.createTempFile("dormer-client-", ".out");
    Path err = Files.createTempFile("dormer-client-", ".err");
    try {
      ProcessBuilder builder = new ProcessBuilder(command);
      builder.environment().put("NODE_PATH", NODE_MODULES.toString());
      builder.redirectInput(in.toFile()).redirectOutput(out.toFile()).redirectError(err.toFile());
      Process process = builder.start();
      try {
        assertThat(process.waitFor(2, TimeUnit.MINUTES)).as("%s ends", command).isTrue();
      } finally {
        process.destroyForcibly();
      }
      return new Outcome(process.exitValue(), Files.readString(out), Files.readString(err));
    } finally {
      for (Path file : List.of(in, out, err)) {
        Files.delete(file);
      }
    }
  }
}
