package org.dormer.proxy.relay.emulation;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.dormer.driver.mysql.IdempotentStatements;
import org.dormer.driver.vendor.DriverErrors;
import org.dormer.driver.wire.CharacterSet;
import org.dormer.proxy.protocol.Parameter;
import org.dormer.proxy.protocol.ReplyWriter;
import org.dormer.proxy.relay.upstream.BackendReply;
import org.dormer.proxy.relay.upstream.Upstream;
import org.dormer.rewriter.dialect.mysql.ParseSettings;
import org.jspecify.annotations.Nullable;

/**
 * The session's character sets and other settings, for the time of one statement. They are asked of
 * the backend each time, so it does not matter how the client set them. Until this is closed, the
 * backend sends text without loss, and names and errors in UTF-8.
 */
final class SessionSettings implements AutoCloseable {
  static final String QUERY =
      "SELECT "
          + ParseSettings.EXPRESSION
          + " AS settings, CAST(@@character_set_results AS BINARY) LIMIT 1";
  private static final Pattern RESULTS_VARIABLE =
      Pattern.compile("(?i)@@(session\\.|local\\.)?character_set_results");

  private final Upstream upstream;
  private final ParseSettings clients;
  private ParseSettings current;
  private CharacterSet statements;
  private @Nullable String resultsToRestore;

  /** Takes the row of {@link #QUERY}. */
  SessionSettings(Upstream upstream, ReplyWriter replies, List<String> row) throws SQLException {
    this.upstream = upstream;
    clients = ParseSettings.parse(row.get(0));
    current = clients;
    statements = characterSet(clients.clientCharset());
    CharacterSet results = row.get(1).isEmpty() ? null : characterSet(row.get(1));
    replies.sendTextIn(results);
    if (results != null && results != CharacterSet.UTF8MB4) {
      // Under "binary" a client gets each column's own bytes, but the backend would hide its type.
      run("SET character_set_results = " + (results == CharacterSet.BINARY ? "NULL" : "utf8mb4"));
      resultsToRestore = row.get(1);
    }
  }

  static List<String> read(Upstream upstream) throws SQLException {
    return BackendReply.toQuery(QUERY.getBytes(US_ASCII), upstream).strings().get(0);
  }

  /** Whether a session with this row of {@link #QUERY} can be used as it is. */
  static boolean needNoChange(List<String> row) {
    return (row.get(1).isEmpty() || row.get(1).equals("utf8mb4"))
        && CharacterSet.named(ParseSettings.parse(row.get(0)).clientCharset()).isPresent();
  }

  /** Whether {@link #checkUnaffected} may refuse a statement. */
  static boolean mayAffect(String text) {
    return RESULTS_VARIABLE.matcher(text).find();
  }

  private static CharacterSet characterSet(String name) throws SQLException {
    return CharacterSet.named(name)
        .orElseThrow(
            () ->
                DriverErrors.refusal(
                    "Dormer does not know the character set " + name + ". Connect with utf8mb4."));
  }

  CharacterSet statements() {
    return statements;
  }

  /** Refuses a statement that would read a variable which Dormer has changed. */
  void checkUnaffected(String text) throws SQLException {
    if (resultsToRestore != null && mayAffect(text)) {
      throw DriverErrors.refusal(
          "Dormer cannot read @@character_set_results beside a window. Select it by itself.");
    }
  }

  /** As the client has set them. */
  ParseSettings settings() {
    return clients;
  }

  /** Until this is closed, has the backend read a statement as it did when that was prepared. */
  void applyPrepared(ParseSettings prepared, String sql) throws SQLException {
    change(prepared.forExecution(sql, clients));
  }

  /** A client's parameter, for the character sets that the backend now expects. */
  Parameter adapted(Parameter value) throws SQLException {
    if (current.clientCharset().equals(clients.clientCharset())
        && current.collation().equals(clients.collation())) {
      return value;
    }
    CharacterSet literals = characterSet(current.collation().split("_", 2)[0]);
    CharacterSet sent = characterSet(clients.clientCharset());
    return value
        .recoded(sent, literals)
        .flatMap(fits -> value.recoded(sent, statements))
        .orElseThrow(
            () ->
                DriverErrors.refusal(
                    "A parameter has characters that the statement's character set lacks. Prepare"
                        + " it again after SET NAMES."));
  }

  /** A change that is killed may take effect all the same, so it is noted first. */
  private void change(ParseSettings wanted) throws SQLException {
    ParseSettings before = current;
    current = wanted;
    Optional<String> set = wanted.setFrom(before);
    if (set.isPresent()) {
      run(set.get());
      statements = characterSet(wanted.clientCharset());
    }
    Optional<String> use = wanted.useFrom(before);
    if (use.isPresent()) {
      run(use.get());
    }
  }

  /** Runs a statement that changes or restores a setting. */
  void run(String sql) throws SQLException {
    IdempotentStatements.retryIfKilled(
        sql, () -> BackendReply.toQuery(statements.encode(sql), upstream).finish());
  }

  @Override
  public void close() throws SQLException {
    if (resultsToRestore != null) {
      run("SET character_set_results = '" + resultsToRestore + "'");
    }
    change(clients);
  }
}
