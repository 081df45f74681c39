package org.dormer.proxy.gateway.statement;

import java.sql.SQLException;
import org.dormer.driver.wire.CharacterSet;
import org.dormer.rewriter.syntax.Token;
import org.dormer.rewriter.syntax.Tokens;

/** The tokens of one statement. */
public final class ClientStatement {
  private final String source;
  private final Tokens tokens;
  private final CharacterSet charset;
  private final int size;

  ClientStatement(String source, CharacterSet charset, DatabaseKind databaseKind)
      throws SQLException {
    this.charset = charset;
    this.source = source;
    tokens = new Tokens(source, databaseKind.grammar());
    if (tokens.isUnterminated()) {
      throw MySqlError.SYNTAX.because("A quote or comment is never closed.");
    }
    int end = tokens.all().to();
    while (tokens.get(end - 1).is(";")) {
      end--;
    }
    size = end;
    if (size == 0) {
      throw MySqlError.EMPTY.because("Query was empty");
    }
    for (int i = 0; i < size; i++) {
      if (get(i).is(";") && !isInTriggerBody(i)) {
        throw MySqlError.SYNTAX.because("The gateway runs one statement at a time.");
      }
    }
  }

  /** SQLite's trigger ends at the first END that follows a semicolon. */
  private boolean isInTriggerBody(int semicolon) {
    boolean temporary = get(1).is("TEMP") || get(1).is("TEMPORARY");
    boolean trigger = get(0).is("CREATE") && get(temporary ? 2 : 1).is("TRIGGER");
    return trigger && (!get(semicolon + 1).is("END") || semicolon + 2 == size);
  }

  /** The number of tokens, without a final semicolon. */
  public int size() {
    return size;
  }

  /** The token at an index; END for any index outside the statement. */
  public Token get(int index) {
    return tokens.get(index < size ? index : -1);
  }

  public int parameterCount() {
    return tokens.parameterCount();
  }

  public boolean has(String keyword) {
    for (int i = 0; i < size; i++) {
      if (get(i).is(keyword)) {
        return true;
      }
    }
    return false;
  }

  /** The index after this token or, if it opens a bracket, after the closing one. */
  public int after(int index) {
    return tokens.after(index);
  }

  /** The tokens {@code [from, to)} as the client wrote them. */
  String written(int from, int to) throws SQLException {
    return checked(source.substring(get(from).start(), get(to - 1).end()));
  }

  /** The white space and comments before a token. */
  String gapBefore(int index) {
    return index == 0 ? "" : source.substring(get(index - 1).end(), get(index).start());
  }

  /** What a name or a string stands for. */
  String text(int index) throws SQLException {
    return switch (get(index).type()) {
      case STRING -> checked(unescape(index));
      case NAME -> checked(get(index).text());
      default -> written(index, index + 1);
    };
  }

  /** The value of a string literal: a String, or bytes if it is marked binary or is not text. */
  Object value(int index) {
    String content = unescape(index);
    return isText(content) && !get(index - 1).is("_BINARY") ? content : charset.encode(content);
  }

  private String unescape(int index) {
    String literal = get(index).text();
    StringBuilder content = new StringBuilder(literal.length());
    for (int i = 1; i < literal.length() - 1; i++) {
      char next = literal.charAt(i);
      if (next == '\'') {
        i++;
      } else if (next == '\\') {
        next = literal.charAt(++i);
        if (next == '%' || next == '_') {
          content.append('\\'); // MySQL keeps these two for LIKE.
        }
        int control = "0bnrtZ".indexOf(next);
        next = control < 0 ? next : "\0\b\n\r\t\032".charAt(control);
      }
      content.append(next);
    }
    return content.toString();
  }

  private String checked(String decoded) throws SQLException {
    if (!isText(decoded)) {
      throw MySqlError.INVALID_TEXT.because("The statement is not valid " + charset + " text.");
    }
    return decoded;
  }

  /** Decoding leaves a lone surrogate for each byte that is no character. */
  private static boolean isText(String decoded) {
    return decoded.codePoints().noneMatch(code -> Character.getType(code) == Character.SURROGATE);
  }
}
