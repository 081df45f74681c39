package org.dormer.rewriter.dialect.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.YearMonth;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dormer.rewriter.dialect.JsonText;

/**
 * Writes JSON as SQL. A scalar that the server would not read back from its text is marked: it
 * stands as its SQL, in angle brackets. A document with such a mark is built by functions.
 */
final class JsonLiterals {
  static final String NULL = "CAST(NULL AS JSON)";

  /** A date, a time or bytes, or a string that looks like one. */
  private static final Pattern TYPED_STRING =
      Pattern.compile(
          "\"(?:(\\d{4})-(\\d\\d)-(\\d\\d)(?:"
              + " [\\d:.]++)?|-?\\d++:[\\d:]++\\.\\d{6}|base64:type\\d++:.*)\"");

  /** The server's parser may be off by one bit for a double of more digits, or with an exponent. */
  private static final int SAFE_DIGITS = 15;

  private JsonLiterals() {}

  /** Whether values of several types have this text. */
  static boolean isAmbiguous(String scalar) {
    return isNumber(scalar) || TYPED_STRING.matcher(scalar).matches();
  }

  private static boolean isNumber(String scalar) {
    return scalar.charAt(0) == '-' || Character.isDigit(scalar.charAt(0));
  }

  /** An {@link #isAmbiguous} scalar with the mark, if any, for what JSON_TYPE says of it. */
  static Optional<String> marked(String scalar, String type) {
    return switch (type) {
      case "STRING" -> Optional.of(scalar);
      case "INTEGER" -> Optional.of(readsAsUnsigned(scalar) ? cast(scalar, "SIGNED") : scalar);
      case "UNSIGNED INTEGER" ->
          Optional.of(readsAsUnsigned(scalar) ? scalar : cast(scalar, "UNSIGNED"));
      case "DOUBLE" -> Optional.of(real(scalar));
      case "DECIMAL" -> Optional.of(decimal(scalar));
      // Only 5.7 tells a TIMESTAMP from a DATETIME.
      case "TIMESTAMP" -> marked(scalar, "DATETIME");
      case "DATE", "DATETIME", "TIME" ->
          Optional.of(cast(scalar.replace('"', '\''), type.equals("DATE") ? type : type + "(6)"))
              .filter(unused -> isInCalendar(scalar));
      default -> Optional.empty();
    };
  }

  /** The server's parser takes an integer for unsigned from 2 to the 32nd on. */
  private static boolean readsAsUnsigned(String integer) {
    return !integer.startsWith("-") && new BigInteger(integer).bitLength() > Integer.SIZE;
  }

  private static String real(String number) {
    if (number.contains("e")) {
      return "<" + number + ">";
    }
    String fraction = number.contains(".") ? number : number + ".0";
    return fraction.length() <= SAFE_DIGITS + 1 ? fraction : "<" + number + "e0>";
  }

  private static String decimal(String number) {
    return number.contains(".") ? "<" + number + ">" : cast(number, "DECIMAL(65)");
  }

  private static String cast(String value, String type) {
    return "<CAST(" + value + " AS " + type + ")>";
  }

  /** CAST may turn any other date into NULL. */
  private static boolean isInCalendar(String scalar) {
    Matcher date = TYPED_STRING.matcher(scalar);
    if (!date.matches() || date.group(1) == null) {
      return true;
    }
    int month = Integer.parseInt(date.group(2));
    return month > 0
        && YearMonth.of(Integer.parseInt(date.group(1)), month)
            .isValidDay(Integer.parseInt(date.group(3)));
  }

  /** An expression for a document. Its numbers keep their digits, even if they have no marks. */
  static String of(String document) {
    String marked =
        JsonTokens.replaceScalars(
            document, (scalar, path) -> isNumber(scalar) ? byLook(scalar) : scalar);
    boolean plain =
        JsonTokens.TOKEN
            .matcher(marked)
            .results()
            .noneMatch(token -> token.group().startsWith("<"));
    return plain
        ? parsed(marked)
        : "CAST(" + JsonTokens.TOKEN.matcher(marked).replaceAll(JsonLiterals::sql) + " AS JSON)";
  }

  private static String byLook(String number) {
    if (!number.contains(".") && !number.contains("e")) {
      BigInteger integer = new BigDecimal(number).toBigInteger();
      return integer.bitLength() + (integer.signum() < 0 ? 1 : 0) > Long.SIZE
          ? decimal(number)
          : number;
    }
    return number.contains("e") || number.equals(JsonText.real(Double.parseDouble(number)))
        ? real(number)
        : decimal(number);
  }

  private static String sql(MatchResult match) {
    String token = match.group();
    return switch (token.charAt(0)) {
      case '[' -> "JSON_ARRAY(";
      case '{' -> "JSON_OBJECT(";
      case ']', '}' -> ")";
      case ',' -> token;
      case '<' -> token.substring(1, token.length() - 1);
      default ->
          token.endsWith(":")
              ? "JSON_UNQUOTE(" + parsed(token.substring(0, token.length() - 1)) + "),"
              : parsed(token);
    };
  }

  private static String parsed(String json) {
    return "CAST(" + unicode(json) + " AS JSON)";
  }

  /** MySQL 5.7.20 writes U+001F unescaped, and cannot read that. */
  static String unicode(String json) {
    byte[] bytes = json.replace("\u001f", "\\u001f").getBytes(UTF_8);
    return "_utf8mb4 x'" + HexFormat.of().formatHex(bytes) + "'";
  }
}
