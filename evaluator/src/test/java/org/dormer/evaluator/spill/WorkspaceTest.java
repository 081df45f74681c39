package org.dormer.evaluator.spill;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.dormer.evaluator.EvaluationException;
import org.dormer.evaluator.Table;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.function.MinMax;
import org.dormer.evaluator.operator.Distinct;
import org.dormer.evaluator.operator.Limit;
import org.dormer.evaluator.operator.Sort;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.sort.SortKey;
import org.dormer.evaluator.store.RowStore;
import org.dormer.evaluator.window.Bound;
import org.dormer.evaluator.window.Frame;
import org.dormer.evaluator.window.Window;
import org.dormer.evaluator.window.WindowCall;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class WorkspaceTest {
  private static final Path DESCRIPTORS = Path.of("/proc/self/fd");
  private static final Table TABLE =
      Table.of(60_000, row -> new Object[] {row * 0x9E3779B97F4A7C15L, "row " + row});

  @TempDir Path directory;

  @Test
  void aSmallQueryNeedsNeitherDiskNorBudget() {
    MemoryBudget budget = new MemoryBudget(1 << 20);
    try (Workspace workspace = new Workspace(budget, directory.resolve("absent"), 0, () -> {})) {
      Rows input = new Limit(TABLE.scan(100), 0, 100);
      assertThat(RowStore.drain(window(input, workspace), workspace).size()).isEqualTo(100);
      assertThat(budget.reserved()).isZero();
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void spillsToOnePrivateFileThatHasNoName() throws IOException {
    try (Workspace workspace = workspace(new MemoryBudget(0), Long.MAX_VALUE)) {
      RowStore.drain(window(TABLE.scan(1000), workspace), workspace);
      assertThat(directory).isEmptyDirectory();
      assertThat(openFiles()).hasSize(1);
      assertThat(Files.getPosixFilePermissions(openFiles().get(0)))
          .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }
    assertThat(openFiles()).isEmpty();
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void noticesDamagedData() throws IOException {
    try (Workspace workspace = workspace(new MemoryBudget(0), Long.MAX_VALUE)) {
      SpilledBatch spilled = workspace.spill(TABLE.scan(100).next());
      try (FileChannel file = FileChannel.open(openFiles().get(0), StandardOpenOption.WRITE)) {
        file.write(ByteBuffer.allocate(8), 100);
      }
      assertFails(spilled::read, EvaluationException.Reason.SPILL_FAILED, directory.toString());
    }
  }

  @Test
  void anUnusableDirectoryIsNamed() {
    Path absent = directory.resolve("absent");
    try (Workspace workspace = new Workspace(new MemoryBudget(0), absent, 1 << 30, () -> {})) {
      assertFails(
          () -> RowStore.drain(TABLE.scan(100), workspace),
          EvaluationException.Reason.SPILL_FAILED,
          absent.toString());
    }
  }

  @Test
  void stopsAtTheSpillLimit() {
    try (Workspace workspace = workspace(new MemoryBudget(0), 100_000)) {
      assertFails(
          () -> RowStore.drain(TABLE.scan(100), workspace),
          EvaluationException.Reason.LIMIT_EXCEEDED,
          "dormer.spillLimit");
      assertThat(workspace.bytesSpilled()).isBetween(90_000L, 100_000L);
    }
  }

  @Test
  void theLimitCountsOnlyWhatIsOnDiskAtOnce() {
    long limit = 2 << 20;
    List<SortKey> keys = List.of(SortKey.ascending(0));
    try (Workspace workspace = workspace(new MemoryBudget(0), limit)) {
      assertThat(Table.read(new Sort(TABLE.scan(200), keys, workspace)))
          .isEqualTo(TABLE.sorted(keys));
      assertThat(workspace.bytesSpilled()).isGreaterThan(limit);
    }
  }

  @Test
  void closingFromAnotherThreadReleasesEverything() throws InterruptedException {
    MemoryBudget budget = new MemoryBudget(2 << 20);
    Workspace workspace = workspace(budget, Long.MAX_VALUE);
    Rows window = window(TABLE.scan(1000), workspace);
    window.next();
    assertThat(budget.reserved()).isPositive();
    Thread cleaner = new Thread(workspace::close);
    cleaner.start();
    cleaner.join();
    assertThat(budget.reserved()).isZero();
    assertFails(
        () -> RowStore.drain(window, workspace), EvaluationException.Reason.SPILL_FAILED, "closed");
    workspace.close();
    assertThat(budget.reserved()).isZero();
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void cancellingAtAnyPointLeavesNothingReserved() {
    MemoryBudget budget = new MemoryBudget(1 << 20);
    for (int allowed = 0; allowed < 500; allowed += 45) {
      AtomicInteger left = new AtomicInteger(allowed);
      Runnable checkpoint =
          () -> {
            if (left.getAndDecrement() <= 0) {
              throw new CancellationException();
            }
          };
      try (Workspace workspace = new Workspace(budget, directory, Long.MAX_VALUE, checkpoint)) {
        Rows rows = new Distinct(window(TABLE.scan(1000), workspace), List.of(0), workspace);
        assertThatThrownBy(() -> RowStore.drain(rows, workspace))
            .isInstanceOf(CancellationException.class);
        assertThat(budget.reserved()).isZero();
      }
    }
  }

  @Test
  void aPendingInterruptDoesNotLoseAResult() {
    try (Workspace workspace = workspace(new MemoryBudget(0), Long.MAX_VALUE)) {
      RowStore store = RowStore.drain(TABLE.scan(1000), workspace);
      Thread.currentThread().interrupt();
      assertThat(Table.read(store.scan())).isEqualTo(TABLE);
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
  }

  @Test
  void openResultsLeaveHalfTheBudgetToRunningQueries() {
    MemoryBudget budget = new MemoryBudget(4 << 20);
    try (Workspace idle = workspace(budget, Long.MAX_VALUE);
        Workspace running = workspace(budget, Long.MAX_VALUE)) {
      for (int result = 0; result < 4; result++) {
        RowStore.drain(TABLE.scan(1000), idle);
      }
      assertThat(budget.reserved()).isBetween(1L << 20, 2L << 20);
      assertThat(running.reserve().tryGrow(3 << 19)).isTrue();
    }
  }

  private Workspace workspace(MemoryBudget budget, long spillLimit) {
    return new Workspace(budget, directory, spillLimit, () -> {});
  }

  private static Rows window(Rows input, Workspace workspace) {
    Frame frame =
        new Frame(
            Frame.Unit.ROWS, new Bound.Offset(-9), new Bound.CurrentRow(), Frame.Exclusion.GROUP);
    Scalar text = Scalar.column(1);
    List<WindowCall> calls = List.of(new WindowCall(new MinMax(text, text, true), 1, frame));
    return new Window(
        input, List.of(), List.of(SortKey.ascending(0)), calls, List.of(0), workspace);
  }

  /** This process's descriptors for files in the test's directory. */
  private List<Path> openFiles() throws IOException {
    List<Path> found = new ArrayList<>();
    try (Stream<Path> descriptors = Files.list(DESCRIPTORS)) {
      for (Path descriptor : descriptors.toList()) {
        if (Files.exists(descriptor) && Files.readSymbolicLink(descriptor).startsWith(directory)) {
          found.add(descriptor);
        }
      }
    }
    return found;
  }

  private static void assertFails(Runnable action, EvaluationException.Reason reason, String text) {
    assertThatThrownBy(action::run)
        .hasMessageContaining(text)
        .isInstanceOfSatisfying(
            EvaluationException.class, e -> assertThat(e.reason()).isEqualTo(reason));
  }
}
