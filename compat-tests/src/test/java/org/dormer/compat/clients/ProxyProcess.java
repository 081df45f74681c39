package org.dormer.compat.clients;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code dormer.jar proxy}, on a free port of loopback. */
public final class ProxyProcess implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final List<String> QUICK_START = List.of("-XX:TieredStopAtLevel=1");

  private final Path log = Files.createTempFile("dormer-proxy-", ".log");
  private final Process process;
  private final int port;

  public ProxyProcess(String... options) throws IOException, InterruptedException {
    this(QUICK_START, options);
  }

  public ProxyProcess(List<String> javaOptions, String... options)
      throws IOException, InterruptedException {
    List<String> command = dormer(javaOptions, "proxy", "--listen", "127.0.0.1:0");
    command.addAll(List.of(options));
    process =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      port = Integer.parseInt(awaitLog("Listening on \\S+:(\\d+)\\s").group(1));
    } catch (AssertionError e) {
      close();
      throw e;
    }
  }

  static List<String> dormer(String... arguments) {
    return dormer(QUICK_START, arguments);
  }

  private static List<String> dormer(List<String> javaOptions, String... arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(javaOptions);
    command.add("-jar");
    command.add(Path.of("..", "proxy-server", "target", "dormer.jar").toString());
    command.addAll(List.of(arguments));
    return command;
  }

  public int port() {
    return port;
  }

  public long pid() {
    return process.pid();
  }

  public String log() throws IOException {
    return Files.readString(log);
  }

  public Matcher awaitLog(String regex) throws IOException, InterruptedException {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (true) {
      boolean mayAppear = process.isAlive() && Instant.now().isBefore(deadline);
      Matcher match = Pattern.compile(regex).matcher(log());
      if (match.find()) {
        return match;
      }
      assertThat(mayAppear).as("%s in the log:%n%s", regex, log()).isTrue();
      Thread.sleep(50);
    }
  }

  /** Sends SIGTERM. */
  void terminate() {
    process.destroy();
  }

  int awaitExit() throws InterruptedException {
    assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)).as("has ended").isTrue();
    return process.exitValue();
  }

  @Override
  public void close() throws IOException {
    process.destroyForcibly().onExit().join();
    Files.delete(log);
  }
}
