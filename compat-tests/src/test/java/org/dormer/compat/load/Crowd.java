package org.dormer.compat.load;

import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** All the clients. Half of each kind are steady, and half prepare on the server. */
final class Crowd implements AutoCloseable {
  static final int WINDOW_CLIENTS = 32;
  static final int SIZE = WINDOW_CLIENTS + 200;

  /** For the statements that are under way at the end of a round. */
  private static final Duration PATIENCE = Duration.ofMinutes(3);

  final Tally tally = new Tally();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Client> clients = new ArrayList<>();

  Crowd(String url, Data data, long seed) {
    Random seeds = new Random(seed);
    Client.Setting setting = new Client.Setting(data, tally, threads);
    for (int i = 0; i < SIZE; i++) {
      Line line = new Line(url + "&useServerPrepStmts=" + (i % 4 < 2));
      clients.add(new Client(line, i < WINDOW_CLIENTS, i % 2 == 0, seeds.nextLong(), setting));
    }
  }

  /** Afterwards no statement runs, and only the steady clients are connected. */
  void runFor(Duration time) throws Exception {
    long deadline = System.nanoTime() + time.toNanos();
    List<Future<?>> running = new ArrayList<>();
    for (Client client : clients) {
      running.add(threads.submit(() -> client.runUntil(deadline)));
    }
    for (Future<?> client : running) {
      client.get(deadline + PATIENCE.toNanos() - System.nanoTime(), TimeUnit.NANOSECONDS);
    }
    if (!tally.faults.isEmpty()) {
      throw new AssertionError(tally.faults.size() + " faults after " + tally, tally.faults.peek());
    }
  }

  List<Line> steadyLines() {
    return clients.stream().filter(client -> client.steady).map(client -> client.line).toList();
  }

  void leave() throws SQLException {
    for (Client client : clients) {
      client.line.close();
    }
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }
}
