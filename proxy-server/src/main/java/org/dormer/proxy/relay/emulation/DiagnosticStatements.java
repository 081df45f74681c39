package org.dormer.proxy.relay.emulation;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.dormer.driver.vendor.DriverErrors;
import org.dormer.proxy.protocol.Parameter;
import org.dormer.proxy.relay.upstream.BackendReply;
import org.dormer.proxy.relay.upstream.Upstream;
import org.dormer.rewriter.syntax.Tokens;
import org.dormer.rewriter.syntax.WindowSites;
import org.jspecify.annotations.Nullable;

/**
 * The text of the backend's prepared statements that call ROW_COUNT() or FOUND_ROWS(). After an
 * emulated statement, Dormer has to supply those values.
 */
final class DiagnosticStatements {
  /** The id by which MariaDB's clients execute a statement before they have its own. */
  static final int LAST_PREPARED = -1;

  static final int NO_STATEMENT = 0;

  private final Map<Integer, byte[]> texts = new HashMap<>();
  private int last = NO_STATEMENT;

  void startPreparing() {
    last = NO_STATEMENT;
  }

  void consider(int id, byte[] sql) {
    String text = new String(sql, ISO_8859_1);
    if (WindowSites.mentions(text, "FOUND_ROWS") || WindowSites.mentions(text, "ROW_COUNT")) {
      texts.put(id, sql);
      last = id;
    }
  }

  byte @Nullable [] get(int id) {
    return texts.get(id == LAST_PREPARED ? last : id);
  }

  boolean isEmpty() {
    return texts.isEmpty();
  }

  void remove(int id) {
    texts.remove(id);
  }

  void clear() {
    texts.clear();
  }

  /** Executes a copy that holds the answers, unless the statement needs none of them. */
  static boolean answer(byte[] diagnosticSql, Diagnostics answers, Router router, Upstream upstream)
      throws IOException, SQLException {
    Optional<Tokens> tokens = router.certainTokens(diagnosticSql);
    byte[] sql =
        tokens.map(found -> answers.substitute(diagnosticSql, found)).orElse(diagnosticSql);
    if (Arrays.equals(sql, diagnosticSql)) {
      return false;
    } else if (tokens.orElseThrow().parameterCount() > 0) {
      throw DriverErrors.refusal(
          "After a window, select ROW_COUNT() in a statement without parameters.");
    }
    BackendReply.Statement copy = BackendReply.prepare(sql, upstream);
    upstream.exchange(Parameter.execute(copy.id(), List.of()), 0);
    BackendReply.close(copy, upstream);
    return true;
  }
}
