package org.dormer.compat.overlap;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.IntFunction;
import org.dormer.compat.Account;
import org.dormer.compat.Scratch;

/** Another client that writes without a pause. Closing it reports any error that it has met. */
final class Traffic implements AutoCloseable {
  private final FutureTask<Void> writing;
  private volatile boolean stopped;
  private volatile int sent;

  /** Takes the statement for each round, from 0. */
  Traffic(Scratch database, IntFunction<String> statement)
      throws SQLException, InterruptedException {
    Connection connection = database.connectWithoutDormer(Account.OWNER);
    CountDownLatch started = new CountDownLatch(1);
    writing =
        new FutureTask<>(
            () -> {
              try (connection) {
                for (int round = 0; !stopped; sent = ++round) {
                  started.countDown();
                  Scratch.execute(connection, statement.apply(round));
                }
              }
              return null;
            });
    new Thread(writing, "other client").start();
    started.await();
  }

  /** Stops, and gives the number of statements. */
  int finish() throws ExecutionException, InterruptedException {
    stopped = true;
    writing.get();
    return sent;
  }

  @Override
  public void close() throws ExecutionException, InterruptedException {
    finish();
  }
}
