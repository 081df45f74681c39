package org.dormer.proxy.gateway.statement;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Token;
import org.jspecify.annotations.Nullable;

/**
 * A statement that has passed the {@link StatementAllowlist}, spelled so that the database reads
 * the tokens that the client meant. Comments are dropped and strings quoted anew; a string that no
 * quotes can hold becomes a parameter.
 *
 * <p>Announcing NO_BACKSLASH_ESCAPES would not do: Node's clients escape with backslashes anyway.
 */
public final class TranslatedStatement {
  private static final Set<String> INTRODUCERS = Grammar.words("_BINARY _UTF8 _UTF8MB3 _UTF8MB4 N");

  /** Pairs that start a comment in some database, though not in MySQL: {@code 5--1} is 6. */
  private static final Set<String> COMMENT_STARTS = Grammar.words("-- //");

  private final ClientStatement statement;
  private final DatabaseKind databaseKind;
  private final StringBuilder sql = new StringBuilder();

  /** The literals that became parameters, by their position among all parameters. */
  private final Map<Integer, Object> literals = new HashMap<>();

  private int parameters;

  /** Overrides how each token is written. */
  public interface Spelling {
    String of(int index, String usual);
  }

  public TranslatedStatement(ClientStatement statement, DatabaseKind databaseKind)
      throws SQLException {
    this(statement, databaseKind, (index, usual) -> usual);
  }

  public TranslatedStatement(
      ClientStatement statement, DatabaseKind databaseKind, Spelling spelling) throws SQLException {
    StatementAllowlist.check(statement, databaseKind);
    this.statement = statement;
    this.databaseKind = databaseKind;
    for (int i = 0; i < statement.size(); i++) {
      String gap = statement.gapBefore(i);
      String token = spelling.of(i, spell(i));
      sql.append(!gap.isBlank() || (gap.isEmpty() && wouldMerge(token)) ? " " : gap).append(token);
    }
  }

  public ClientStatement statement() {
    return statement;
  }

  public String sql() {
    return sql.toString();
  }

  /** The values of all parameters, given those of the client's own. */
  public List<@Nullable Object> parameters(List<@Nullable Object> given) throws SQLException {
    if (given.size() != statement.parameterCount()) {
      throw MySqlError.SYNTAX.because("A ? needs a prepared statement.");
    }
    Iterator<@Nullable Object> own = given.iterator();
    List<@Nullable Object> all = new ArrayList<>();
    for (int i = 0; i < parameters; i++) {
      all.add(literals.containsKey(i) ? literals.get(i) : own.next());
    }
    return all;
  }

  private boolean wouldMerge(String token) {
    if (sql.isEmpty() || token.isEmpty()) {
      return false;
    }
    char last = sql.charAt(sql.length() - 1);
    return COMMENT_STARTS.contains("" + last + token.charAt(0))
        // A driver may take a JDBC escape out, and so join what stands around it.
        || token.equals("{")
        || last == '}'
        || (last == '?' && Character.isDigit(token.charAt(0)))
        || (last == '`' && token.charAt(0) == '`');
  }

  private String spell(int index) throws SQLException {
    Token token = statement.get(index);
    if (token.type() == Token.Type.STRING) {
      return literal(statement.value(index));
    }
    Token.Type next = statement.get(index + 1).type();
    if (token.isAny(INTRODUCERS) && isIntroduced(index, next)) {
      return "";
    }
    String written = statement.written(index, index + 1);
    if (token.type() == Token.Type.PARAMETER) {
      parameters++;
    }
    boolean foreignQuotes = written.startsWith(databaseKind == DatabaseKind.MYSQL ? "\"" : "`");
    return foreignQuotes ? databaseKind.quoteName(statement.text(index)) : written;
  }

  private boolean isIntroduced(int index, Token.Type next) {
    return statement.get(index).is("N")
        ? next == Token.Type.STRING && statement.gapBefore(index + 1).isEmpty()
        : next == Token.Type.STRING
            || (next == Token.Type.BITS && statement.get(index).is("_BINARY"));
  }

  private String literal(Object value) {
    if (value instanceof String text && databaseKind.canQuote(text)) {
      return "'" + text.replace("'", "''") + "'";
    }
    literals.put(parameters++, value);
    return "?";
  }
}
