package org.dormer.rewriter.syntax;

import java.io.IOException;
import java.io.Reader;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dormer.rewriter.syntax.Grammar.Trait;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a text into statements while it is read, so that it may be of any length. Run each statement
 * before asking for the next: it may change how the session reads strings.
 */
public final class Script {
  private static final String SEMICOLON = ";";
  private static final Pattern NEW_DELIMITER =
      Pattern.compile("[ \\t]+(['\"`]?)(\\S+?)\\1(?:[^\\S\\n][^\\n]*)?(?:\\n|\\z)");
  private static final Pattern DOLLAR_QUOTE = Pattern.compile("\\$(?:[\\p{L}_][\\p{L}\\d_]*)?\\$");
  private static final Pattern LONE_RETURN = Pattern.compile("\\r[^\\r\\n]");
  private static final Pattern RUNAWAY_COMMENT =
      Pattern.compile("(?:--|#|//)[^\\r\\n]*+\\r++[^\\n]");

  /** How a session reads SQL. */
  public interface Grammars {
    /** One that finds the strings and comments of this text where the session would now. */
    Grammar of(String sql) throws SQLException;
  }

  /** One statement without its delimiter, and the line of the script on which it starts. */
  public record Statement(String sql, long line) {}

  /**
   * A stretch of the text that has been read.
   *
   * @param from equal to {@code to} if there is nothing to run
   * @param next where the text goes on
   * @param delimiter the one that holds from there
   */
  private record Cut(int from, int to, int next, String delimiter) {}

  private final Reader reader;
  private final Grammars grammars;
  private final char[] chunk = new char[1 << 16];
  private String text = "";
  private int position;
  private long line = 1;
  private boolean exhausted;
  private boolean hasLoneReturn;
  private String delimiter = SEMICOLON;

  public Script(Reader reader, Grammars grammars) {
    this.reader = reader;
    this.grammars = grammars;
  }

  /** The next statement, or null after the last. It waits for no more text than it needs. */
  public @Nullable Statement next() throws IOException, SQLException {
    while (!exhausted || position < text.length()) {
      Grammar usual = grammars.of("");
      Cut cut = cut(usual);
      Grammar exact = grammars.of(text.substring(position, cut == null ? text.length() : cut.to));
      cut = exact.equals(usual) ? cut : cut(exact);
      if (cut == null) {
        readMore();
        continue;
      }
      Statement statement = new Statement(text.substring(cut.from, cut.to), lineAt(cut.from));
      line = lineAt(cut.next);
      position = cut.next;
      delimiter = cut.delimiter;
      if (!statement.sql.isEmpty()) {
        return statement;
      }
    }
    return null;
  }

  /** The open statement is lexed anew afterwards, so this doubles it if it can do so at once. */
  private void readMore() throws IOException {
    StringBuilder more = new StringBuilder().append(text, position, text.length());
    long enough = 2L * more.length();
    do {
      int count = reader.read(chunk);
      exhausted = count < 0;
      more.append(chunk, 0, Math.max(count, 0));
    } while (!exhausted && more.length() < enough && reader.ready());
    text = more.toString();
    hasLoneReturn = LONE_RETURN.matcher(text).find();
    position = text.startsWith("\uFEFF") ? 1 : 0;
  }

  /** Null if the text that has been read does not reach the statement's end. */
  private @Nullable Cut cut(Grammar grammar) throws SQLException {
    Lexer lexer = new Lexer(text, position, grammar);
    Token.Type type = advance(lexer);
    if (lexer.isWord("DELIMITER")) {
      return changeDelimiter(lexer.end());
    }
    // The first token may stand in an executable comment, which must keep its opening.
    String blanks = text.substring(position, lexer.start());
    int from = blanks.contains("/*!") || blanks.contains("/*M!") ? position : lexer.start();
    while (from < lexer.start() && text.charAt(from) <= ' ') {
      from++;
    }
    int first = lexer.start();
    boolean semicolons = delimiter.equals(SEMICOLON);
    CompoundStatementTracker blocks = new CompoundStatementTracker();
    for (; type != Token.Type.END; type = advance(lexer)) {
      if (type == Token.Type.SYMBOL && text.charAt(lexer.start()) == 0) {
        throw error(lexer.start(), "holds a NUL character, so the text may be UTF-16");
      }
      int end = delimiterIn(lexer, type);
      if (semicolons) {
        blocks.read(lexer, type);
      }
      if (end >= 0 && !blocks.isOpen()) {
        return new Cut(end == first ? end : from, end, end + delimiter.length(), delimiter);
      } else if (semicolons && type == Token.Type.WORD && grammar.has(Trait.STANDARD_PHRASES)) {
        lexer = pastDollarQuote(lexer, grammar);
      }
    }
    int end = text.length();
    return exhausted ? new Cut(first == end ? end : from, end, end, delimiter) : null;
  }

  /** A comment runs on past a carriage return, and so could hide the rest of a script. */
  private Token.Type advance(Lexer lexer) throws SQLException {
    int from = lexer.end();
    Token.Type type = lexer.next();
    if (hasLoneReturn && RUNAWAY_COMMENT.matcher(text).region(from, lexer.start()).find()) {
      throw error(from, "has a comment that ends in a lone CR. Save the file with LF or CRLF");
    }
    return type;
  }

  /** Where the delimiter starts, or -1. It may be within a token, as in {@code END$$}. */
  private int delimiterIn(Lexer lexer, Token.Type type) {
    boolean quoted =
        type == Token.Type.UNTERMINATED
            || (type != Token.Type.SYMBOL && "'\"`]#".indexOf(text.charAt(lexer.end() - 1)) >= 0);
    // What opens a $$string$$ may be the delimiter, but nothing within one is.
    boolean dollars = type != Token.Type.WORD && text.startsWith("$$", lexer.start());
    int end = dollars ? lexer.start() + 1 : quoted ? lexer.start() : lexer.end();
    for (int i = lexer.start(); i < end; i++) {
      if (text.startsWith(delimiter, i)) {
        return i;
      }
    }
    return -1;
  }

  /** H2 and PostgreSQL have {@code $$text$$} and {@code $tag$text$tag$}. */
  private Lexer pastDollarQuote(Lexer lexer, Grammar grammar) {
    Matcher opening = DOLLAR_QUOTE.matcher(text).region(lexer.start(), lexer.end());
    if (!opening.lookingAt()) {
      return lexer;
    }
    int closing = text.indexOf(opening.group(), opening.end());
    return new Lexer(
        text, closing < 0 ? text.length() : closing + opening.group().length(), grammar);
  }

  private @Nullable Cut changeDelimiter(int from) throws SQLException {
    if (!exhausted && text.indexOf('\n', from) < 0) {
      return null;
    }
    Matcher rest = NEW_DELIMITER.matcher(text).region(from, text.length());
    if (!rest.lookingAt()) {
      throw error(from, "has DELIMITER without a space and the new delimiter after it");
    }
    return new Cut(from, from, rest.end(), rest.group(2));
  }

  private SQLException error(int index, String fault) {
    return new SQLSyntaxErrorException("Line " + lineAt(index) + " " + fault + ".");
  }

  private long lineAt(int index) {
    long found = line;
    for (int i = position; i < index; i++) {
      found += text.charAt(i) == '\n' ? 1 : 0;
    }
    return found;
  }
}
