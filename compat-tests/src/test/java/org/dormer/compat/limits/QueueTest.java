package org.dormer.compat.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.dormer.compat.Answer;
import org.dormer.compat.Server;
import org.dormer.compat.relay.TestRelay;
import org.dormer.evaluator.admission.Admission;
import org.dormer.evaluator.admission.Ticket;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Statements that wait for memory, in the driver and in a relay. */
@Timeout(120)
class QueueTest {
  private static final String WINDOW = "SELECT RANK() OVER ()";

  @AutoClose private final TestRelay relay = new TestRelay();

  @AutoClose("shutdownNow")
  private final ExecutorService hog = Executors.newSingleThreadExecutor();

  @AutoClose("shutdownNow")
  private final ExecutorService client = Executors.newSingleThreadExecutor();

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aWaitEndsWithATimeoutACancelOrRoomAndHoldsUpNoPlainQuery(boolean relayed) throws Exception {
    try (Connection connection = connect(relayed);
        Statement statement = connection.createStatement()) {
      Ticket all = hog.submit(QueueTest::takeAllRoom).get();
      Future<Answer> patient;
      try {
        statement.setQueryTimeout(1);
        assertThatThrownBy(() -> statement.executeQuery(WINDOW))
            .isInstanceOf(SQLTimeoutException.class);

        statement.setQueryTimeout(0);
        Future<ResultSet> cancelled = client.submit(() -> statement.executeQuery(WINDOW));
        awaitQueued();
        statement.cancel();
        assertThatThrownBy(cancelled::get).hasCauseInstanceOf(SQLException.class);
        assertThat(Admission.OF_PROCESS.waiting()).isZero();

        assertThat(Answer.of(connection, "SELECT 2").lines()).containsExactly("(2)");
        patient = client.submit(() -> Answer.of(connection, WINDOW));
        awaitQueued();
      } finally {
        hog.submit(all::close).get();
      }
      assertThat(patient.get().lines()).containsExactly("(1)");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anOpenResultKeepsNoPlace(boolean relayed) throws Exception {
    try (Connection connection = connect(relayed)) {
      List<ResultSet> open = new ArrayList<>();
      for (int i = 0; i < 3; i++) {
        PreparedStatement statement = connection.prepareStatement(WINDOW);
        statement.setFetchSize(1);
        open.add(statement.executeQuery());
      }
      hog.submit(() -> takeAllRoom().close()).get();
      for (ResultSet rows : open) {
        assertThat(rows.next()).isTrue();
      }
    }
  }

  /** Waits until no other statement runs. Nothing is allocated. */
  private static Ticket takeAllRoom() {
    Ticket ticket = Admission.OF_PROCESS.admit(() -> {}, () -> 0);
    Ticket.claim(Runtime.getRuntime().maxMemory() / 4);
    return ticket;
  }

  private static void awaitQueued() throws InterruptedException {
    while (Admission.OF_PROCESS.waiting() == 0) {
      Thread.sleep(5);
    }
  }

  private Connection connect(boolean relayed) throws IOException, SQLException {
    Server.MARIADB.require();
    int port = Server.MARIADB.port();
    return DriverManager.getConnection(
        relayed
            ? "jdbc:mysql://127.0.0.1:%d/?user=root&useCursorFetch=true"
                .formatted(relay.start(port))
            : "jdbc:dormer:mysql://127.0.0.1:%d/?user=root&dormer.mode=always".formatted(port));
  }
}
