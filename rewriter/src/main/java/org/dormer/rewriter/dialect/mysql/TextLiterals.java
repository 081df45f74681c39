package org.dormer.rewriter.dialect.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import org.dormer.evaluator.column.Vector;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.StatementException;
import org.dormer.rewriter.term.Term;

/** Writes text so that the server gets the very bytes that it sent, or refuses. */
final class TextLiterals {
  /** The sets that Java and MySQL map to Unicode differently, by Java's names. */
  private static final Map<String, String> EAST_ASIAN =
      Map.of(
          "big5", "Big5",
          "cp932", "windows-31j",
          "eucjpms", "x-eucJP-Open",
          "euckr", "x-windows-949",
          "gb2312", "GB2312",
          "gbk", "GBK",
          "sjis", "Shift_JIS",
          "ujis", "EUC-JP");

  /** The server converts both a backslash and a character of two bytes to U+005C. */
  private static final Set<String> TWO_BACKSLASHES = Set.of("sjis", "ujis");

  private static final char REPLACEMENT = '\uFFFD';

  private final Term term;
  private final String charset;
  private final boolean unicode;
  private final boolean convertedByServer;

  TextLiterals(Term term, String charset, Variables variables) {
    String results = variables.resultsCharset();
    this.term = term;
    this.charset = charset;
    unicode = charset.matches("utf.*|ucs2|gb18030");
    convertedByServer = !Set.of("", "binary").contains(results) && !results.equals(charset);
  }

  /** A plain literal, which has the connection's collation. */
  String quoted(Vector values, int row, boolean backslashEscapes) {
    String text = checked(values, row);
    return "'" + (backslashEscapes ? text.replace("\\", "\\\\") : text).replace("'", "''") + "'";
  }

  /** Whoever converted a text to Unicode must convert it back. */
  String hexadecimal(Vector values, int row) {
    String text = checked(values, row);
    String javaName = EAST_ASIAN.get(charset);
    if (javaName == null || convertedByServer) {
      return "_utf8mb4 x'" + HexFormat.of().formatHex(text.getBytes(UTF_8)) + "'";
    }
    Charset own = Charset.forName(javaName);
    byte[] bytes = text.getBytes(own);
    if (!new String(bytes, own).equals(text)) {
      throw noCharacter();
    }
    return "_" + charset + " x'" + HexFormat.of().formatHex(bytes) + "'";
  }

  private String checked(Vector values, int row) {
    String text = values.text(row);
    if (text.indexOf(REPLACEMENT) >= 0 && !(unicode && isWellFormed(text, values, row))) {
      throw noCharacter();
    } else if (convertedByServer && TWO_BACKSLASHES.contains(charset) && text.contains("\\")) {
      throw refusal("a backslash, which has two codes in " + charset, "Connect with " + charset);
    }
    return text;
  }

  private static boolean isWellFormed(String text, Vector values, int row) {
    byte[] bytes = text.getBytes(UTF_8);
    int start = values.offset(row);
    return Arrays.equals(bytes, 0, bytes.length, values.heap(), start, start + values.length(row));
  }

  private StatementException noCharacter() {
    return refusal("bytes that are no character of " + charset, "CAST it AS BINARY");
  }

  private StatementException refusal(String what, String advice) {
    return new StatementException(
        Problem.UNSUPPORTED,
        "`%s` holds %s, and so cannot go back to the server exactly. %s."
            .formatted(term, what, advice));
  }
}
