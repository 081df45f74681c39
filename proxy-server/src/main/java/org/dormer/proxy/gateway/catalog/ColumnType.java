package org.dormer.proxy.gateway.catalog;

import java.sql.Types;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The MySQL type that is nearest to a declared one, since tools know no other.
 *
 * @param length of text or bytes
 * @param precision of a number
 */
public record ColumnType(
    String name, @Nullable Long length, @Nullable Long precision, @Nullable Long scale) {
  private static final Pattern SIZE = Pattern.compile("\\( *(\\d{1,9}) *(?:, *(\\d{1,9}) *)?\\)");
  private static final long LONGEST_VARCHAR = 16_383;
  private static final long LONGEST = Integer.MAX_VALUE;
  private static final long DECIMAL_DIGITS = 65;

  /** Takes one of {@link Types}, and zero for a size that is not stated. */
  static ColumnType ofJdbc(int type, long size, long scale) {
    return switch (type) {
      case Types.BOOLEAN, Types.BIT -> new ColumnType("tinyint", null, 3L, 0L);
      case Types.TINYINT, Types.SMALLINT -> new ColumnType("smallint", null, 5L, 0L);
      case Types.INTEGER -> new ColumnType("int", null, 10L, 0L);
      case Types.BIGINT -> new ColumnType("bigint", null, 19L, 0L);
      case Types.REAL, Types.FLOAT, Types.DOUBLE -> new ColumnType("double", null, 22L, null);
      case Types.DECIMAL, Types.NUMERIC ->
          size > 0 && size <= DECIMAL_DIGITS
              ? new ColumnType("decimal", null, size, scale)
              : new ColumnType("decimal", null, DECIMAL_DIGITS, 30L);
      case Types.DATE -> new ColumnType("date", null, null, null);
      case Types.TIMESTAMP -> new ColumnType("datetime", null, null, null);
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB ->
          new ColumnType("longblob", LONGEST, null, null);
      case Types.CHAR, Types.NCHAR, Types.VARCHAR, Types.NVARCHAR ->
          size > 0 && size <= LONGEST_VARCHAR
              ? new ColumnType("varchar", size, null, null)
              : ofJdbc(Types.CLOB, 0, 0);
      default -> new ColumnType("longtext", LONGEST, null, null);
    };
  }

  /** SQLite goes by parts of the name, and in this order. */
  static ColumnType ofSqlite(String declared) {
    String name = declared.toUpperCase(Locale.ROOT);
    Matcher stated = SIZE.matcher(name);
    long size = stated.find() ? Long.parseLong(stated.group(1)) : 0;
    long scale = size > 0 && stated.group(2) != null ? Long.parseLong(stated.group(2)) : 0;
    int type;
    if (name.contains("INT")) {
      type = Types.BIGINT;
    } else if (name.contains("CHAR")) {
      type = Types.VARCHAR;
    } else if (name.contains("BLOB")) {
      type = Types.BLOB;
    } else if (name.matches("(?s).*(REAL|FLOA|DOUB).*")) {
      type = Types.DOUBLE;
    } else {
      type =
          switch (name.replaceFirst("(?s) *\\(.*", "")) {
            case "BOOL", "BOOLEAN" -> Types.BOOLEAN;
            case "DECIMAL", "NUMERIC" -> size > 0 ? Types.DECIMAL : Types.DOUBLE;
            case "DATE" -> Types.DATE;
            case "DATETIME", "TIMESTAMP" -> Types.TIMESTAMP;
            default -> Types.CLOB;
          };
    }
    return ofJdbc(type, size, scale);
  }

  @Nullable Long octets() {
    return length != null && name.equals("varchar") ? Long.valueOf(4 * length) : length;
  }

  /** Null unless the values are text. */
  public @Nullable String collation() {
    return length == null || name.equals("longblob") ? null : "utf8mb4_bin";
  }

  /** As in a table's definition. */
  public String sql() {
    return switch (name) {
      case "tinyint" -> "tinyint(1)";
      case "varchar" -> name + "(" + length + ")";
      case "decimal" -> name + "(" + precision + "," + scale + ")";
      default -> name;
    };
  }
}
