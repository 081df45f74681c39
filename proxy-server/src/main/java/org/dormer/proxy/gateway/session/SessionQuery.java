package org.dormer.proxy.gateway.session;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.dormer.proxy.gateway.database.ClientConnection;
import org.dormer.proxy.gateway.statement.ClientStatement;
import org.dormer.proxy.gateway.statement.TokenCursor;
import org.dormer.proxy.protocol.ResultSetReply;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Token;
import org.jspecify.annotations.Nullable;

/** Answers a SELECT of system variables and of the functions that describe the session. */
record SessionQuery(
    TokenCursor words,
    ClientConnection connection,
    SystemVariables variables,
    Identity identity,
    long lastInsertId) {
  private static final Set<String> FUNCTIONS =
      Grammar.words("DATABASE SCHEMA USER CURRENT_USER VERSION CONNECTION_ID LAST_INSERT_ID");

  static boolean is(ClientStatement statement) {
    if (!statement.get(0).is("SELECT") || statement.has("FROM")) {
      return false;
    }
    for (int i = 1; i < statement.size(); i++) {
      Token token = statement.get(i);
      if ((token.type() == Token.Type.VARIABLE && token.text().startsWith("@@"))
          || (token.isAny(FUNCTIONS) && statement.get(i + 1).is("("))) {
        return true;
      }
    }
    return false;
  }

  /** Reads what follows SELECT. */
  ResultSetReply run() throws SQLException {
    List<String> labels = new ArrayList<>();
    List<@Nullable Object> row = new ArrayList<>();
    do {
      int start = words.position();
      row.add(value());
      String written = words.writtenSince(start);
      boolean alias = words.take("AS") || (words.peek().isName() && !words.peek().is("LIMIT"));
      labels.add(alias ? words.text() : written);
    } while (words.take(","));
    boolean none = words.take("LIMIT") && words.number() == 0;
    words.expectEnd();
    return connection.result(labels, none ? List.of() : List.of(row));
  }

  private @Nullable Object value() throws SQLException {
    Token token = words.peek();
    if (token.type() == Token.Type.VARIABLE) {
      return variables.get(words.text());
    } else if (token.type() == Token.Type.STRING) {
      return words.text();
    } else if (!token.isAny(FUNCTIONS)) {
      return words.number();
    }
    words.expect(token.text(), "(", ")");
    return switch (token.text()) {
      case "DATABASE", "SCHEMA" -> connection.database().name();
      case "USER", "CURRENT_USER" -> identity.user();
      case "CONNECTION_ID" -> identity.connectionId();
      case "LAST_INSERT_ID" -> lastInsertId;
      default -> GatewaySession.VERSION;
    };
  }
}
