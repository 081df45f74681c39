package org.dormer.rewriter.dialect.mysql;

import java.math.BigInteger;
import java.time.YearMonth;
import java.util.List;
import java.util.Set;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.PackedTime;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.DialectSettings;
import org.dormer.rewriter.dialect.Probes;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.syntax.Command;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.StatementException;

/**
 * The session variables that answers depend on.
 *
 * @param resultsCharset empty if the server converts nothing
 * @param isolationUnknown whether the transaction may have a lower level than {@code isolation}
 * @param scope the account and its current database, in no form that is meant to be read
 */
record SessionVariables(
    ServerVersion server,
    Set<String> modes,
    int divisionDigits,
    long selectLimit,
    long maxPacket,
    String collation,
    String clientCharset,
    String resultsCharset,
    String timeZone,
    boolean autocommit,
    String isolation,
    boolean caseSensitiveTables,
    long maxSortLength,
    long recursionDepth,
    boolean isolationUnknown,
    String scope)
    implements DialectSettings {

  /** They come as one value, which a driver reads much faster than many columns. */
  static Sql probe(ServerVersion server) {
    return Sql.of(
        "SELECT CAST(CONCAT_WS(' ', @@sql_mode, @@div_precision_increment, @@sql_select_limit + 0,"
            + " @@max_allowed_packet, @@collation_connection, @@character_set_client,"
            + " IFNULL(@@character_set_results, ''), @@time_zone, @@autocommit + 0, "
            + server.isolationVariable()
            + ", @@lower_case_table_names, @@max_sort_length, "
            + RecursionDepth.VALUE
            + ", HEX(CURRENT_USER()), HEX(USER()), HEX(DATABASE())) AS BINARY) AS settings LIMIT 1");
  }

  static SessionVariables read(ServerVersion server, boolean isolationUnknown, Backend backend) {
    String[] values =
        Probes.first(backend, probe(server), List.of(MySqlTypes.BYTES))
            .orElseThrow()
            .column(0)
            .text(0)
            .split(" ", 14);
    if (values[6].equals("binary")) {
      throw new StatementException(
          Problem.UNSUPPORTED,
          "Dormer cannot tell text from bytes while character_set_results is binary. Set it to"
              + " NULL.");
    }
    return new SessionVariables(
        server,
        Set.of(values[0].split(",", -1)),
        Integer.parseInt(values[1]),
        new BigInteger(values[2]).min(BigInteger.valueOf(Long.MAX_VALUE)).longValue(),
        Long.parseLong(values[3]),
        values[4],
        values[5],
        values[6],
        values[7],
        !values[8].equals("0"),
        values[9],
        values[10].equals("0"),
        Long.parseLong(values[11]),
        Long.parseLong(values[12]),
        isolationUnknown,
        values[13]);
  }

  @Override
  public Grammar grammar() {
    return MySqlGrammar.of(server, modes);
  }

  @Override
  public Semantics semantics(Backend backend) {
    return new MySqlSemantics(this, /* strict= */ false, backend);
  }

  /** Whether what is a warning in a SELECT is an error in this statement. */
  boolean isStrictFor(Command.Write write) {
    return (has("STRICT_TRANS_TABLES") || has("STRICT_ALL_TABLES"))
        && !write.says("IGNORE")
        && write.verb() != Command.Verb.ASSIGN;
  }

  boolean has(String mode) {
    return modes.contains(mode);
  }

  /** Whether a packed date may be written as a literal. */
  boolean allowsDate(long date) {
    int month = PackedTime.month(date);
    int day = PackedTime.day(date);
    if (month == 0 || day == 0) {
      return !has(date == 0 ? "NO_ZERO_DATE" : "NO_ZERO_IN_DATE");
    }
    return YearMonth.of(PackedTime.year(date), month).isValidDay(day) || has("ALLOW_INVALID_DATES");
  }
}
