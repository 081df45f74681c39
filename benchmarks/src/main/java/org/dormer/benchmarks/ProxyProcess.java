package org.dormer.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code dormer.jar proxy} on a free port: the gateway for SQLite, and else the relay. */
record ProxyProcess(Process process, int port) implements AutoCloseable {
  static final String JAVA = Path.of(System.getProperty("java.home"), "bin", "java").toString();

  /** Both the name and the password. */
  static final String GATEWAY_ACCOUNT = "benchmark";

  private static final Pattern LISTENING = Pattern.compile("Listening on \\S+:(\\d+)");

  static ProxyProcess start(Dataset database) throws IOException {
    ProcessBuilder command = dormer("proxy", "--listen=127.0.0.1:0", "--mode=always");
    if (database.engine() == EnginePair.SQLITE) {
      command.command().add("--backend=" + database.plainUrl());
      command.command().add("--user=" + GATEWAY_ACCOUNT + ":" + hash(GATEWAY_ACCOUNT));
    } else {
      command.command().add("--backend=mysql://127.0.0.1:" + database.port());
    }
    Process process = command.redirectErrorStream(true).start();
    BufferedReader log = process.inputReader(UTF_8);
    StringBuilder seen = new StringBuilder();
    for (String line = log.readLine(); line != null; line = log.readLine()) {
      Matcher listening = LISTENING.matcher(line);
      if (listening.find()) {
        // A full pipe would stall the proxy.
        Thread drain = new Thread(() -> log.lines().forEach(ignored -> {}));
        drain.setDaemon(true);
        drain.start();
        return new ProxyProcess(process, Integer.parseInt(listening.group(1)));
      }
      seen.append('\n').append(line);
    }
    throw new IOException("The proxy did not start:" + seen);
  }

  @Override
  public void close() {
    process.toHandle().destroyForcibly();
    process.onExit().join();
  }

  private static String hash(String password) throws IOException {
    Process process = dormer("hash-password").start();
    try (OutputStream in = process.getOutputStream()) {
      in.write((password + "\n").getBytes(UTF_8));
    }
    return new String(process.getInputStream().readAllBytes(), UTF_8).strip();
  }

  private static ProcessBuilder dormer(String... arguments) {
    Path jar = Path.of("proxy-server", "target", "dormer.jar");
    List<String> command = new ArrayList<>(List.of(JAVA, "-jar", jar.toString()));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command);
  }
}
