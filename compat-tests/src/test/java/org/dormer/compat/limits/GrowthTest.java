package org.dormer.compat.limits;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.sql.Connection;
import java.sql.SQLException;
import org.dormer.compat.Account;
import org.dormer.compat.Answer;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The bytes that a statement allocates stand in for its cost, since they need no clock. */
@Timeout(120)
class GrowthTest {
  @RegisterExtension static final Scratch mariadb = Scratch.on(Server.MARIADB).with(Shape.TABLE);

  /** Each different window sorts the results of all before it. */
  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "WINDOWS")
  void fourTimesTheSizeCostsLessThanEightTimesAsMuch(Shape shape) throws SQLException {
    try (Connection connection = mariadb.connect(Account.READER, "dormer.mode=always")) {
      allocated(connection, shape.sql(3));
      long small = allocated(connection, shape.sql(shape.size));
      assertThat(allocated(connection, shape.sql(4 * shape.size))).isLessThan(8 * small);
    }
  }

  private static long allocated(Connection connection, String sql) throws SQLException {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    assertThat(Answer.of(connection, sql).lines().get(0)).matches("(?s)\\(3[,)].*");
    return threads.getCurrentThreadAllocatedBytes() - before;
  }
}
