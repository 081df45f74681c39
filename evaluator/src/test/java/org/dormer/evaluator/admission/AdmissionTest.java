package org.dormer.evaluator.admission;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.dormer.evaluator.EvaluationException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class AdmissionTest {
  private static final int MB = 1 << 20;

  /** Room for two ordinary statements. */
  private static final int HEAP = 32 * MB;

  private final List<Statement> statements = new ArrayList<>();
  private Admission admission = new Admission(HEAP, Duration.ofHours(1));

  /** A thread that asks for admission, and then does as it is told. */
  private final class Statement {
    final ExecutorService thread = Executors.newSingleThreadExecutor();
    volatile boolean cancelled;
    volatile long call;
    final Future<Ticket> ticket = thread.submit(() -> admission.admit(this::check, () -> call));

    Statement() {
      statements.add(this);
    }

    void check() {
      if (cancelled) {
        throw new CancellationException("by its client");
      }
    }

    Future<?> claim(long bytes) {
      return thread.submit(() -> Ticket.claim(bytes));
    }

    void end() throws Exception {
      thread.submit(ticket.get()::close).get();
    }
  }

  @AfterEach
  void stop() {
    for (Statement statement : statements) {
      statement.cancelled = true;
      statement.thread.shutdown();
    }
  }

  @Test
  void theOldestThatWaitsTakesTheRoomThatIsFreed() throws Exception {
    Statement first = running();
    running();
    Statement third = queued();
    Statement fourth = queued();
    first.end();
    third.ticket.get();
    assertThat(fourth.ticket).isNotDone();
    assertThat(admission.waiting()).isOne();
  }

  @Test
  void aCancelledStatementLeavesTheQueue() throws Exception {
    Statement first = running();
    running();
    Statement cancelled = queued();
    Statement next = queued();
    cancelled.cancelled = true;
    assertThatThrownBy(cancelled.ticket::get).hasRootCauseMessage("by its client");
    first.end();
    next.ticket.get();
    assertThat(admission.waiting()).isZero();
  }

  @Test
  void statementsThatWaitForALockDoNotKeepItsHolderOut() throws Exception {
    List<Statement> blocked = List.of(running(), running());
    Statement holder = queued();
    blocked.forEach(statement -> statement.call = 1);
    holder.ticket.get();
    assertThat(admission.waiting()).isZero();
  }

  @Test
  void aStatementThatAnotherHasStartedDoesNotWaitForIt() throws Exception {
    Statement outer = running();
    running();
    Statement other = queued();
    outer.thread.submit(() -> admission.admit(() -> {}, () -> 0).close()).get();
    assertThat(other.ticket).isNotDone();
  }

  @Test
  void statementsThatBothMeetWideRowsTakeTurns() throws Exception {
    Statement first = running();
    Statement second = running();
    Future<?> early = first.claim(4 * MB);
    awaitWaiting(1);
    Future<?> late = second.claim(4 * MB);
    early.get();
    awaitWaiting(1);
    assertThat(late).isNotDone();
    first.end();
    late.get();
  }

  @Test
  void aRowThatCanNeverFitIsRefusedAtOnce() throws Exception {
    assertThatThrownBy(running().claim(HEAP / 2)::get)
        .hasCauseInstanceOf(EvaluationException.class)
        .hasMessageContaining("A row of 16 MB is too wide for a heap of 32 MB");
  }

  @Test
  void aFinishedResultIsServedAheadOfTheQueue() throws Exception {
    running();
    running();
    Statement waiting = queued();
    assertThat(admission.briefly(MB, () -> {}, () -> "row")).isEqualTo("row");
    assertThat(waiting.ticket).isNotDone();
  }

  @Test
  void aPlainQueryWithAWideRowGoesAheadOfTheQueue() throws Exception {
    running();
    running();
    Statement waiting = queued();
    try (Ticket plain = admission.outOfTurn(() -> {}, () -> 0)) {
      Ticket.claim(MB);
      assertThat(plain.isRunning()).isTrue();
      assertThat(waiting.ticket).isNotDone();
    }
  }

  @Test
  void aStreamThatHasWaitedLongMayReadOnSoThatItsServerKeepsIt() throws Exception {
    admission = new Admission(HEAP, Duration.ofMillis(10));
    running();
    Statement reader = running();
    reader.thread.execute(() -> Ticket.streaming(true));
    reader.claim(2 * MB).get();
    assertThat(reader.ticket.get().state).isEqualTo(Ticket.State.BORROWING);
  }

  @Test
  void aStatementThatStalledOnesKeepOutIsRefusedInTheEnd() throws Exception {
    admission = new Admission(HEAP, Duration.ofMillis(10));
    Statement stalled = running();
    stalled.claim(8 * MB).get();
    stalled.call = 1;
    assertThatThrownBy(running().claim(8 * MB)::get)
        .hasMessageContaining("held by statements that wait for the database");
    assertThat(admission.waiting()).isZero();
  }

  private Statement running() throws Exception {
    Statement statement = new Statement();
    statement.ticket.get();
    return statement;
  }

  private Statement queued() throws InterruptedException {
    long before = admission.waiting();
    Statement statement = new Statement();
    awaitWaiting(before + 1);
    return statement;
  }

  private void awaitWaiting(long count) throws InterruptedException {
    while (admission.waiting() != count) {
      Thread.sleep(1);
    }
  }
}
