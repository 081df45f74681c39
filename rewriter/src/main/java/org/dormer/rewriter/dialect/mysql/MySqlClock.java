package org.dormer.rewriter.dialect.mysql;

import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.backend.Cleanup;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Clock;
import org.dormer.rewriter.dialect.Probes;
import org.dormer.rewriter.syntax.Span;

/**
 * The session's {@code timestamp} also holds for views, stored functions, triggers and defaults.
 */
final class MySqlClock implements Clock {
  private static final Pattern VARIABLE = Pattern.compile("(?i)(@@(\\w+\\.)?)?`?timestamp`?");

  /** An option, or the lack of a privilege, prevents the statement. */
  private static final Set<Integer> REFUSALS = Set.of(1290, 1227);

  private MySqlClock() {}

  /** A SET may assign the variable itself, and that must last. */
  static Clock of(Span statement) {
    boolean assigns =
        statement.first().is("SET")
            && statement.stream().anyMatch(token -> VARIABLE.matcher(token.text()).matches());
    return assigns ? RUNNING : new MySqlClock();
  }

  @Override
  public <T> T stoppedFor(Function<Backend, T> work, Backend backend, boolean readsAgain) {
    if (!readsAgain || !isRunning(backend)) {
      return work.apply(backend);
    }
    // A SET that is killed may take effect all the same.
    Cleanup restart = () -> restart(backend);
    try (restart) {
      backend.defer(Sql.of("SET timestamp = @@timestamp"), MySqlClock::ignoreRefusal);
      return work.apply(backend);
    }
  }

  private static void restart(Backend backend) {
    try {
      backend.execute(Sql.of("SET timestamp = DEFAULT"));
    } catch (BackendException failure) {
      ignoreRefusal(failure);
    }
  }

  /** MariaDB's secure_timestamp may forbid setting the clock, which then runs on. */
  private static void ignoreRefusal(BackendException failure) {
    if (!REFUSALS.contains(failure.error().getErrorCode())) {
      throw failure;
    }
  }

  /** MySQL 5.5 counts whole seconds, so there the system's clock has to tell. */
  private static boolean isRunning(Backend backend) {
    String before = time(backend);
    if (before.contains(".")) {
      return !time(backend).equals(before);
    }
    Sql inStep = Sql.of("TIMESTAMPDIFF(SECOND, NOW(), SYSDATE()) IN (0, 1)");
    return Probes.value(backend, inStep, MySqlTypes.BOOLEAN).integer(0) != 0;
  }

  private static String time(Backend backend) {
    return Probes.value(backend, Sql.of("CAST(@@timestamp AS BINARY)"), MySqlTypes.BYTES).text(0);
  }
}
