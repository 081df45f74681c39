package org.dormer.proxy.gateway.statement;

import java.sql.SQLException;
import org.dormer.rewriter.syntax.Token;

/** A cursor over the tokens of a statement, for the gateway's small parsers. */
public final class TokenCursor {
  private final ClientStatement statement;
  private int position;

  public TokenCursor(ClientStatement statement) {
    this.statement = statement;
  }

  public Token peek() {
    return statement.get(position);
  }

  public int position() {
    return position;
  }

  public boolean atEnd() {
    return position >= statement.size();
  }

  /** Steps over the keywords or symbols if all of them come next. */
  public boolean take(String... keywords) {
    for (int i = 0; i < keywords.length; i++) {
      if (!statement.get(position + i).is(keywords[i])) {
        return false;
      }
    }
    position += keywords.length;
    return true;
  }

  public void expect(String... keywords) throws SQLException {
    if (!take(keywords)) {
      throw unexpected();
    }
  }

  public void expectEnd() throws SQLException {
    if (!atEnd()) {
      throw unexpected();
    }
  }

  /** Takes a name, string, number or variable, and gives it without quotes. */
  public String text() throws SQLException {
    if (atEnd() || peek().type() == Token.Type.SYMBOL || peek().type() == Token.Type.PARAMETER) {
      throw unexpected();
    }
    return statement.text(position++);
  }

  public long number() throws SQLException {
    if (peek().type() != Token.Type.NUMBER || !peek().text().matches("\\d{1,18}")) {
      throw unexpected();
    }
    return Long.parseLong(text());
  }

  /** Takes all up to the next comma outside brackets, and gives a single token without quotes. */
  public String expression() throws SQLException {
    int start = position;
    while (!atEnd() && !peek().is(",")) {
      position = statement.after(position);
    }
    if (position == start) {
      throw unexpected();
    }
    return position == start + 1 ? statement.text(start) : writtenSince(start);
  }

  public String writtenSince(int start) throws SQLException {
    return statement.written(start, position);
  }

  public SQLException unexpected() throws SQLException {
    return MySqlError.UNSUPPORTED.because(
        "The gateway does not know this form of %s, at %s."
            .formatted(
                statement.get(0).text(),
                atEnd() ? "its end" : statement.written(position, position + 1)));
  }
}
