package org.dormer.rewriter.dialect.mysql;

import java.util.Set;
import org.dormer.evaluator.column.Batch;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Probes;
import org.dormer.rewriter.syntax.Command;

/**
 * The session variables that answers depend on.
 *
 * @param resultsCharset empty if the server converts nothing
 */
record Variables(
    Server server,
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
    boolean caseSensitiveTables) {

  static Variables read(Server server, Backend backend) {
    DataType text = MySqlTypes.TEXT;
    DataType number = MySqlTypes.UNSIGNED;
    Batch row =
        Probes.row(
            backend,
            Sql.of(
                "@@sql_mode, @@div_precision_increment, @@sql_select_limit, @@max_allowed_packet,"
                    + " @@collation_connection, @@character_set_client,"
                    + " IFNULL(@@character_set_results, ''), @@time_zone, @@autocommit + 0, "
                    + server.isolationVariable()
                    + ", @@lower_case_table_names"),
            text,
            number,
            number,
            number,
            text,
            text,
            text,
            text,
            number,
            text,
            number);
    return new Variables(
        server,
        Set.of(row.column(0).text(0).split(",", -1)),
        (int) row.column(1).integer(0),
        row.column(2).isInteger(0) ? row.column(2).integer(0) : Long.MAX_VALUE,
        row.column(3).integer(0),
        row.column(4).text(0),
        row.column(5).text(0),
        row.column(6).text(0),
        row.column(7).text(0),
        row.column(8).integer(0) != 0,
        row.column(9).text(0),
        row.column(10).integer(0) == 0);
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
}
