package org.dormer.proxy.gateway.database;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.dormer.evaluator.spill.MemoryBudget;
import org.dormer.rewriter.session.Mode;
import org.dormer.rewriter.session.Settings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatabaseTest {
  /** More than the pool opens in the five seconds that a client waits for a full one. */
  private static final int BURST = 190;

  @Test
  void aBurstThatFitsThePoolIsServed(@TempDir Path directory)
      throws IOException, SQLException, InterruptedException, ExecutionException {
    String url = "jdbc:sqlite:" + Files.createFile(directory.resolve("served.db"));
    ExecutorService clients = Executors.newCachedThreadPool();
    try (Database database =
        new Database(
            new Database.Source(url, new Properties(), List.of(), BURST, 1 << 20),
            new Settings(Mode.AUTO, new MemoryBudget(1 << 20), directory, 0, false, true))) {
      Callable<Connection> client = database::borrow;
      for (Future<Connection> served : clients.invokeAll(Collections.nCopies(BURST, client))) {
        assertThat(served.get().isValid(0)).isTrue();
        database.discard(served.get());
      }
    } finally {
      clients.shutdown();
    }
  }
}
