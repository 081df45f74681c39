package org.dormer.compat.limits;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.dormer.compat.Java;
import org.dormer.evaluator.spill.MemoryBudget;
import org.dormer.rewriter.backend.Product;
import org.dormer.rewriter.session.Mode;
import org.dormer.rewriter.session.Route;
import org.dormer.rewriter.session.Session;
import org.dormer.rewriter.session.Settings;
import org.dormer.rewriter.session.mysql8.MySql8Emulation.Timing;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Dormer reads a statement that passes through without a copy of it, and without its tokens. */
@Timeout(120)
class LargePassThroughTest {
  private static final int SIZE = 60_000_000;

  @Test
  void anInsertNeedsNoMoreThanItsText() throws IOException, InterruptedException {
    String output =
        Java.run(
            "-Xmx96m",
            "-XX:+UseG1GC",
            "-classpath",
            System.getProperty("java.class.path"),
            SmallHeap.class.getName());
    assertThat(output).contains("passed through");
  }

  static final class SmallHeap {
    private SmallHeap() {}

    /** The names and the strings hold words that make Dormer look closer. */
    public static void main(String[] arguments) throws SQLException {
      String row =
          ",(1, NULL, @@time_zone, 'VERSION() FOR SHARE\\n RANK() OVER () ROW_COUNT()%s')"
              .formatted(" text".repeat(40));
      List<String> pieces = new ArrayList<>(Collections.nCopies(SIZE / row.length(), row));
      pieces.add(
          0, "\n/*!50503 INSERT */ INTO t (transaction_id, version, keywords, share) VALUES ()");
      String sql = String.join("", pieces);

      Settings settings =
          new Settings(Mode.AUTO, new MemoryBudget(0), Path.of("unused"), 0, true, true);
      Session session = new Session(new Product("MySQL", "5.7.20"), settings);
      assertThat(session.route(sql, Timing.NOW, null))
          .isInstanceOfSatisfying(
              Route.PassThrough.class, route -> assertThat(route.translation()).isNull());
      assertThat(session.diagnosticsRequests(sql)).isEmpty();
      System.out.println("passed through");
    }
  }
}
