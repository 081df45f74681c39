package org.dormer.proxy.gateway.session;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.dormer.driver.wire.CharacterSet;
import org.dormer.proxy.gateway.database.ClientConnection;
import org.dormer.proxy.gateway.statement.MySqlError;
import org.dormer.proxy.protocol.ReplyWriter;
import org.jspecify.annotations.Nullable;

/** The system variables that clients read and set. What the gateway cannot honour, it refuses. */
final class SystemVariables {
  private static final Map<String, Integer> ISOLATION_LEVELS =
      Map.of(
          "READ-UNCOMMITTED", Connection.TRANSACTION_READ_UNCOMMITTED,
          "READ-COMMITTED", Connection.TRANSACTION_READ_COMMITTED,
          "REPEATABLE-READ", Connection.TRANSACTION_REPEATABLE_READ,
          "SERIALIZABLE", Connection.TRANSACTION_SERIALIZABLE);

  private static final Map<String, Object> CONSTANTS =
      Map.ofEntries(
          Map.entry("auto_increment_increment", 1L),
          Map.entry("character_set_connection", "utf8mb4"),
          Map.entry("character_set_database", "utf8mb4"),
          Map.entry("character_set_server", "utf8mb4"),
          Map.entry("collation_connection", "utf8mb4_general_ci"),
          Map.entry("collation_database", "utf8mb4_general_ci"),
          Map.entry("collation_server", "utf8mb4_general_ci"),
          Map.entry("init_connect", ""),
          Map.entry("interactive_timeout", 28_800L),
          Map.entry("license", "Apache-2.0"),
          Map.entry("lower_case_table_names", 0L),
          Map.entry("net_buffer_length", 16_384L),
          Map.entry("net_read_timeout", 30L),
          Map.entry("net_write_timeout", 60L),
          Map.entry("performance_schema", 0L),
          Map.entry("sql_auto_is_null", 0L),
          Map.entry("sql_mode", "ANSI_QUOTES,STRICT_TRANS_TABLES"),
          Map.entry("system_time_zone", "UTC"),
          Map.entry("time_zone", "+00:00"),
          Map.entry("version", GatewaySession.VERSION),
          Map.entry("version_comment", "Dormer gateway"),
          Map.entry("wait_timeout", 28_800L));

  private final ClientConnection connection;
  private final ReplyWriter replies;
  private CharacterSet client;
  private @Nullable CharacterSet results;
  private int isolation;
  private long selectLimit = Long.MAX_VALUE;

  SystemVariables(ClientConnection connection, ReplyWriter replies, CharacterSet charset) {
    this.connection = connection;
    this.replies = replies;
    isolation = connection.database().isolation();
    client = charset;
    results = charset;
    replies.sendTextIn(charset);
  }

  CharacterSet clientCharset() {
    return client;
  }

  long selectLimit() {
    return selectLimit;
  }

  SortedMap<String, @Nullable Object> all() {
    SortedMap<String, @Nullable Object> all = new TreeMap<>();
    all.putAll(CONSTANTS);
    all.put("autocommit", connection.autocommit() ? 1L : 0L);
    all.put("character_set_client", lower(client.name()));
    all.put("character_set_results", results == null ? null : lower(results.name()));
    all.put("max_allowed_packet", (long) connection.database().maxRowBytes());
    all.put("sql_select_limit", selectLimit);
    for (String prefix : new String[] {"transaction", "tx"}) {
      all.put(prefix + "_read_only", connection.readOnly() ? 1L : 0L);
      all.put(prefix + "_isolation", isolationName());
    }
    return Collections.unmodifiableSortedMap(all);
  }

  private String isolationName() {
    return ISOLATION_LEVELS.entrySet().stream()
        .filter(level -> level.getValue() == isolation)
        .map(Map.Entry::getKey)
        .findAny()
        .orElse("READ-UNCOMMITTED");
  }

  /** Takes a name with or without its {@code @@} and scope. */
  @Nullable Object get(String written) throws SQLException {
    String name = lower(written).replaceFirst("^@@((session|local|global)\\.)?", "");
    SortedMap<String, @Nullable Object> all = all();
    if (!all.containsKey(name)) {
      throw MySqlError.UNKNOWN_VARIABLE.because("The gateway has no variable '" + name + "'.");
    }
    return all.get(name);
  }

  void set(String written, String value) throws SQLException {
    String name = lower(written).replaceFirst("^@@((session|local)\\.)?", "");
    switch (name) {
      case "autocommit" -> connection.setAutocommit(truth(name, value));
      case "transaction_read_only", "tx_read_only" -> connection.setReadOnly(truth(name, value));
      case "transaction_isolation", "tx_isolation" -> setIsolation(name, value);
      case "character_set_client" -> client = clientCharset(value);
      case "character_set_results" -> {
        results = value.equalsIgnoreCase("NULL") ? null : charset(value);
        replies.sendTextIn(results);
      }
      case "sql_select_limit" -> {
        require(value.matches("(?i)DEFAULT|\\d+"), name, value);
        selectLimit = value.matches("\\d{1,18}") ? Long.parseLong(value) : Long.MAX_VALUE;
      }
      case "sql_mode" -> require(!lower(value).contains("no_backslash_escapes"), name, value);
      case "time_zone" -> require(value.matches("(?i)[+-]0?0:00|UTC|GMT|DEFAULT"), name, value);
      // The database's own rules apply to text, and the gateway times no one out.
      case "character_set_connection",
          "collation_connection",
          "interactive_timeout",
          "net_read_timeout",
          "net_write_timeout",
          "wait_timeout" -> {}
      default -> require(value.equalsIgnoreCase(String.valueOf(get(name))), name, value);
    }
  }

  private void setIsolation(String name, String value) throws SQLException {
    Integer level = ISOLATION_LEVELS.get(value.toUpperCase(Locale.ROOT));
    if (level == null) {
      throw wrongValue(name, value);
    }
    connection.setIsolation(level);
    isolation = level;
  }

  /** In UTF-16 and UTF-32 the bytes of a keyword are not ASCII. */
  private static CharacterSet clientCharset(String name) throws SQLException {
    CharacterSet charset = charset(name);
    require(charset.encode("a").length == 1, "character_set_client", name);
    return charset;
  }

  private static CharacterSet charset(String name) throws SQLException {
    Optional<CharacterSet> found =
        CharacterSet.named(name.equalsIgnoreCase("DEFAULT") ? "utf8mb4" : name);
    return found.orElseThrow(
        () -> MySqlError.UNKNOWN_CHARACTER_SET.because("Unknown character set: '" + name + "'"));
  }

  private static boolean truth(String name, String value) throws SQLException {
    require(value.matches("(?i)0|1|OFF|ON|FALSE|TRUE"), name, value);
    return value.matches("(?i)1|ON|TRUE");
  }

  private static void require(boolean possible, String name, String value) throws SQLException {
    if (!possible) {
      throw wrongValue(name, value);
    }
  }

  private static SQLException wrongValue(String name, String value) {
    return MySqlError.WRONG_VALUE.because(
        "The gateway cannot set " + name + " to '" + value + "'.");
  }

  private static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }
}
