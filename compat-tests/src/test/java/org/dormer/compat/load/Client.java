package org.dormer.compat.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Sends window queries or point selects, disturbs some, and checks every answer. */
final class Client {
  private static final int MOST_THINKING_MILLIS = 1000;
  private static final List<Query> QUERIES = List.of(Query.values());
  private static final List<Mishap> MISHAPS =
      List.of(Mishap.CANCEL, Mishap.KILL_QUERY, Mishap.DISCONNECT);

  /** What the clients of one run share. */
  record Setting(Data data, Tally tally, ExecutorService threads) {}

  private interface Reader {
    void check(ResultSet result, Runnable strike) throws SQLException;
  }

  final Line line;

  /** A steady client never disconnects, so that what piles up on a connection shows. */
  final boolean steady;

  private final boolean windows;
  private final Setting setting;
  private final Random random;
  private int turn;

  /** How long the last undisturbed statement took. Mishaps are spread over that time. */
  private long usualNanos = TimeUnit.SECONDS.toNanos(2);

  Client(Line line, boolean windows, boolean steady, long seed, Setting setting) {
    this.line = line;
    this.windows = windows;
    this.steady = steady;
    this.setting = setting;
    random = new Random(seed);
    turn = random.nextInt(1000);
  }

  void runUntil(long deadline) {
    try {
      while (System.nanoTime() < deadline && setting.tally.faults.isEmpty()) {
        if (windows) {
          windowQuery(QUERIES.get(turn++ % QUERIES.size()));
        } else {
          Thread.sleep(random.nextInt(MOST_THINKING_MILLIS));
          pointSelect(random.nextInt(Data.ROWS));
        }
      }
      if (!steady) {
        line.close();
      }
    } catch (Exception | AssertionError e) {
      setting.tally.faults.add(e);
    }
  }

  private void windowQuery(Query query) throws Exception {
    Digest expected = setting.data.answer(query);
    // If the time for a mishap has not come by this row, it strikes then.
    long lastRow = 1 + random.nextLong(expected.rows());
    run(
        "window",
        query.sql,
        -1 - random.nextInt(1000),
        mishap(3),
        (result, strike) ->
            assertThat(
                    Digest.of(
                        result,
                        query.isOrdered(),
                        row -> {
                          if (row == lastRow) {
                            strike.run();
                          }
                        }))
                .as("%s", query)
                .isEqualTo(expected));
  }

  private void pointSelect(int id) throws Exception {
    run(
        "point",
        "SELECT s FROM t WHERE id = ?",
        id,
        mishap(100),
        (result, strike) -> {
          assertThat(result.next()).as("row %d", id).isTrue();
          assertThat(result.getString(1)).isEqualTo(Data.text(id));
          assertThat(result.next()).as("a second row %d", id).isFalse();
        });
  }

  private Mishap mishap(int oneIn) {
    return random.nextInt(oneIn) > 0
        ? Mishap.NONE
        : MISHAPS.get(random.nextInt(MISHAPS.size() - (steady ? 1 : 0)));
  }

  private void run(String kind, String sql, int parameter, Mishap mishap, Reader reader)
      throws Exception {
    PreparedStatement statement = line.connection().prepareStatement(sql);
    statement.setInt(1, parameter);
    statement.setFetchSize(Integer.MIN_VALUE); // Each row is read as it arrives.
    // The square puts more of them into the short phases at the start.
    long delay = (long) (Math.pow(random.nextDouble(), 2) * 1.5 * usualNanos);
    CountDownLatch now = new CountDownLatch(1);
    Future<?> striker =
        mishap == Mishap.NONE
            ? null
            : setting.threads.submit(
                () -> {
                  boolean unused = now.await(delay, TimeUnit.NANOSECONDS);
                  mishap.strike(line, statement);
                  return null;
                });
    long start = System.nanoTime();
    String outcome = "right";
    try {
      reader.check(statement.executeQuery(), now::countDown);
    } catch (SQLException | RuntimeException e) {
      if (!mishap.explains(e)) {
        throw new AssertionError("With " + mishap + ": " + sql, e);
      }
      outcome = "stopped";
    }
    if (striker == null) {
      usualNanos = System.nanoTime() - start;
    } else {
      // Once it has been confirmed, a cancel must not reach the next statement.
      now.countDown();
      striker.get();
    }
    statement.close();
    setting.tally.count(kind + " " + mishap + " " + outcome);
  }
}
