package org.dormer.rewriter.dialect.mysql;

import static java.util.stream.Collectors.toUnmodifiableSet;

import java.sql.SQLException;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Names;
import org.dormer.rewriter.dialect.Probes;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Problem;

/**
 * The settings under which a server reads a statement. A prepared statement keeps that reading.
 * What Dormer sends for one is read anew at each execution, so the session goes back to them
 * meanwhile.
 *
 * @param database empty if there is none
 */
public record ParseSettings(
    String clientCharset,
    String collation,
    int divisionDigits,
    Set<String> modes,
    String database) {
  /** The value that {@link #parse} takes. */
  public static final String EXPRESSION =
      "CAST(CONCAT_WS(' ', @@character_set_client, @@collation_connection,"
          + " @@div_precision_increment, @@sql_mode, IFNULL(DATABASE(), '')) AS BINARY)";

  /** The modes that a server looks at as it executes a statement. */
  private static final Set<String> RUNTIME_MODES =
      Grammar.words(
          """
          ALLOW_INVALID_DATES ERROR_FOR_DIVISION_BY_ZERO NO_AUTO_CREATE_USER NO_AUTO_VALUE_ON_ZERO
          NO_DIR_IN_CREATE NO_ENGINE_SUBSTITUTION NO_ZERO_DATE NO_ZERO_IN_DATE
          PAD_CHAR_TO_FULL_LENGTH STRICT_ALL_TABLES STRICT_TRANS_TABLES TIME_ROUND_FRACTIONAL
          TIME_TRUNCATE_FRACTIONAL TRADITIONAL
          """);

  private static final Pattern VARIABLES =
      Pattern.compile(
          "(?i)\\b(sql_mode|div_precision_increment|character_set_client"
              + "|(character_set|collation)_connection)\\b");

  public static ParseSettings read(Backend backend) {
    return parse(
        Probes.value(backend, Sql.of(EXPRESSION + " AS settings"), MySqlTypes.BYTES).text(0));
  }

  public static ParseSettings parse(String text) {
    String[] values = text.split(" ", 5);
    Set<String> modes = values[3].isEmpty() ? Set.of() : Set.of(values[3].split(",", -1));
    return new ParseSettings(values[0], values[1], Integer.parseInt(values[2]), modes, values[4]);
  }

  /**
   * The settings for executing, in a session that now has others, what was prepared under these.
   */
  public ParseSettings forExecution(String sql, ParseSettings now) throws SQLException {
    Set<String> mixed =
        Stream.concat(
                modes.stream().filter(mode -> !RUNTIME_MODES.contains(mode)),
                now.modes.stream().filter(RUNTIME_MODES::contains))
            .collect(toUnmodifiableSet());
    ParseSettings wanted =
        new ParseSettings(clientCharset, collation, divisionDigits, mixed, database);
    if (!wanted.hasVariablesOf(now) && VARIABLES.matcher(sql).find()) {
      throw Problem.UNSUPPORTED.toSqlException(
          "This statement names a setting that Dormer must change in order to read it as it was"
              + " prepared. Prepare it again.");
    }
    return wanted;
  }

  /** The statement that gives these variables to a session with others, unless it has them. */
  public Optional<String> setFrom(ParseSettings other) {
    return hasVariablesOf(other)
        ? Optional.empty()
        : Optional.of(
            "SET character_set_client = '%s', collation_connection = '%s', div_precision_increment = %s, sql_mode = '%s'"
                .formatted(clientCharset, collation, divisionDigits, String.join(",", modes)));
  }

  /** The same for the database. No statement leads back to having none. */
  public Optional<String> useFrom(ParseSettings other) {
    return database.isEmpty() || database.equals(other.database)
        ? Optional.empty()
        : Optional.of("USE " + Names.quote(database));
  }

  private boolean hasVariablesOf(ParseSettings other) {
    return other.equals(
        new ParseSettings(clientCharset, collation, divisionDigits, modes, other.database));
  }
}
