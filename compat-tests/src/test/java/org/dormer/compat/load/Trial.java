package org.dormer.compat.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.dormer.compat.clients.ProxyProcess;

/**
 * A proxy under a {@link Crowd}, in rounds. After each, the proxy must come to rest with nothing
 * left over, and once it is warm it must not grow.
 */
final class Trial implements AutoCloseable {
  private static final List<String> JAVA_OPTIONS =
      List.of("-Xmx256m", "-XX:+ExitOnOutOfMemoryError", "-XX:NativeMemoryTracking=summary");
  private static final long ROUND_SECONDS = 120;
  private static final Duration TO_COME_TO_REST = Duration.ofSeconds(30);
  private static final long MEGABYTE = 1 << 20;

  /** Asserts that the database holds nothing but these idle connections. */
  interface DatabaseCheck {
    void assertAtRest(List<Line> connected) throws Exception;
  }

  private final Path spillDir;
  private final ProxyProcess proxy;
  private final Crowd crowd;

  /** {@code login} is what follows the port in a client's URL. */
  Trial(Data data, Path spillDir, String login, String... backend) throws Exception {
    this.spillDir = spillDir.toRealPath();
    Stream<String> common =
        Stream.of("--mode=always", "--monitor=127.0.0.1:0", "--spill-dir=" + spillDir);
    proxy =
        new ProxyProcess(
            JAVA_OPTIONS, Stream.concat(common, Stream.of(backend)).toArray(String[]::new));
    crowd =
        new Crowd(
            "jdbc:mysql://127.0.0.1:%d/%s&sslMode=DISABLED".formatted(proxy.port(), login),
            data,
            Long.getLong("load.seed", 1));
  }

  void run(long seconds, DatabaseCheck database) throws Exception {
    long rounds = Math.max(1, seconds / ROUND_SECONDS);
    try (Probe probe = new Probe(proxy)) {
      Usage warm = null;
      for (int round = 1; round <= rounds; round++) {
        crowd.runFor(Duration.ofSeconds(seconds).dividedBy(rounds));
        awaitRest(probe, database, crowd.steadyLines());
        Usage usage = probe.usage();
        System.out.printf("Round %d of %d: %s%n", round, rounds, usage);
        if (warm == null) {
          warm = usage;
        }
        assertNoGrowth(warm, usage);
      }
      crowd.leave();
      awaitRest(probe, database, List.of());
      System.out.printf("Without clients: %s%n%s%n", probe.usage(), crowd.tally);
      assertSpilled(probe);
      assertThat(probe.metric("dormer_backend_failures_total")).isZero();
    } finally {
      assertThat(proxy.log().lines().filter(line -> !line.contains(" emulated ")))
          .as("the log")
          .allMatch(line -> line.contains("INFO"));
    }
  }

  private void awaitRest(Probe probe, DatabaseCheck database, List<Line> connected)
      throws Exception {
    Instant deadline = Instant.now().plus(TO_COME_TO_REST);
    while (true) {
      try {
        assertThat(probe.metric("dormer_connections_open"))
            .as("clients")
            .isEqualTo(connected.size());
        assertThat(probe.metric("dormer_memory_reserved_bytes")).as("reserved memory").isZero();
        assertThat(probe.descriptors())
            .as("open files")
            .noneMatch(file -> file.startsWith(spillDir));
        assertThat(spillDir).isEmptyDirectory();
        assertThat(probe.busyThreads()).as("busy threads").isEmpty();
        database.assertAtRest(connected);
        return;
      } catch (AssertionError notYet) {
        if (Instant.now().isAfter(deadline)) {
          throw notYet;
        }
        Thread.sleep(100);
      }
    }
  }

  private static void assertNoGrowth(Usage warm, Usage now) {
    assertThat(now.heap()).as("heap").isLessThan(warm.heap() + 4 * MEGABYTE);
    // The JDK keeps a buffer for each worker that has spilled, and Netty keeps some for reuse.
    assertThat(now.direct()).as("direct memory").isLessThan(warm.direct() + 12 * MEGABYTE);
    assertThat(now.descriptors()).as("descriptors").isLessThan(warm.descriptors() + 8);
    assertThat(now.threads()).as("threads").isLessThan(warm.threads() + 4);
    assertThat(now.workers()).as("workers").isLessThan(2 * Crowd.SIZE);
  }

  private void assertSpilled(Probe probe) throws IOException {
    long answered = count("error=0 ");
    long spilled = count("error=0 .*bytes_spilled=[1-9]");
    System.out.printf(
        "%d of %d answers spilled, %d MB in all%n",
        spilled, answered, probe.metric("dormer_spilled_bytes_total") / MEGABYTE);
    assertThat(probe.metric("dormer_spilled_bytes_total")).isGreaterThan(answered * MEGABYTE);
    assertThat(spilled).as("answers that spilled").isGreaterThan(answered / 2);
  }

  private long count(String logged) throws IOException {
    return Pattern.compile(logged).matcher(proxy.log()).results().count();
  }

  @Override
  public void close() throws IOException {
    try (proxy) {
      crowd.close();
    }
  }
}
