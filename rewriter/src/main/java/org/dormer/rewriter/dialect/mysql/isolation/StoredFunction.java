package org.dormer.rewriter.dialect.mysql.isolation;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Probes;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.Token;
import org.dormer.rewriter.syntax.Tokens;

/**
 * What information_schema shows of a stored function. The server holds no function to what it
 * declares, so the body counts wherever the account may see it.
 *
 * @param body empty if it is hidden
 * @param dataAccess such as READS SQL DATA
 */
record StoredFunction(String schema, String body, String dataAccess, boolean deterministic) {
  private static final Set<String> CHANGES = Grammar.words("INSERT REPLACE UPDATE DELETE CALL :=");
  private static final Set<String> ASSIGNMENTS = Grammar.words("SET INTO");

  static Optional<StoredFunction> lookUp(TableName name, Backend backend) {
    Sql query =
        Sql.words(
            "SELECT",
            ProbeTypes.asBytes(
                "ROUTINE_SCHEMA", "IFNULL(ROUTINE_DEFINITION, '')", "SQL_DATA_ACCESS"),
            ", IS_DETERMINISTIC = 'YES'",
            name.rowIn("ROUTINES", "ROUTINE"),
            "AND ROUTINE_TYPE = 'FUNCTION' LIMIT 1");
    return Probes.first(
            backend,
            query,
            List.of(ProbeTypes.BYTES, ProbeTypes.BYTES, ProbeTypes.BYTES, ProbeTypes.NUMBER))
        .map(
            row ->
                new StoredFunction(
                    row.column(0).text(0),
                    row.column(1).text(0),
                    row.column(2).text(0),
                    row.column(3).integer(0) != 0));
  }

  boolean declaresReads() {
    return dataAccess.equals("READS SQL DATA");
  }

  /** Whether its declaration leaves open that a call changes something. */
  boolean declaresEffects() {
    return dataAccess.equals("MODIFIES SQL DATA")
        || !(deterministic || dataAccess.equals("NO SQL"));
  }

  /** Whether a body changes a table or a user variable, or has a procedure do so. */
  static boolean hasEffects(Span body) {
    Tokens tokens = body.tokens();
    return IntStream.range(body.from(), body.to())
        .anyMatch(i -> startsEffect(tokens.get(i), tokens.get(i + 1)));
  }

  private static boolean startsEffect(Token word, Token next) {
    // INSERT and REPLACE are also functions of strings.
    return (word.isAny(CHANGES) && (word.is(":=") || !next.is("(")))
        || (word.isAny(ASSIGNMENTS) && next.type() == Token.Type.VARIABLE);
  }
}
