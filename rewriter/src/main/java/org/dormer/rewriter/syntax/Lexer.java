package org.dormer.rewriter.syntax;

import java.util.BitSet;
import java.util.List;
import org.dormer.rewriter.syntax.Grammar.Trait;

/** Steps through the tokens of a statement. It accepts any text and allocates nothing per token. */
final class Lexer {
  private static final List<String> LONG_SYMBOLS =
      List.of("<=>", "->>", "<=", ">=", "<>", "!=", "==", "<<", ">>", "||", "&&", ":=", "->");

  private final String sql;
  private final Grammar grammar;
  private final BitSet markers;
  private int start;
  private int end;
  private Token.Type type = Token.Type.END;
  private boolean inExecutableComment;
  private int newestComment;

  Lexer(String sql, Grammar grammar) {
    this(sql, 0, grammar);
  }

  Lexer(String sql, int from, Grammar grammar) {
    this(sql, from, grammar, new BitSet());
  }

  private Lexer(String sql, int from, Grammar grammar, BitSet markers) {
    this.end = from;
    this.sql = sql;
    this.grammar = grammar;
    this.markers = markers;
  }

  /** A lexer at the same token, which goes on by itself. */
  Lexer fork() {
    Lexer ahead = new Lexer(sql, end, grammar, markers);
    ahead.start = start;
    ahead.type = type;
    ahead.inExecutableComment = inExecutableComment;
    return ahead;
  }

  /** The current token and so many after it, as a statement of their own. */
  Tokens preview(int following) {
    Lexer ahead = fork();
    StringBuilder text = new StringBuilder().append(sql, start, end);
    for (int i = 0; i < following && ahead.next() != Token.Type.END; i++) {
      text.append(' ').append(sql, ahead.start, ahead.end);
    }
    return new Tokens(text.toString(), grammar);
  }

  /** Whether the current token is this symbol. */
  boolean isSymbol(char symbol) {
    return type == Token.Type.SYMBOL && end - start == 1 && sql.charAt(start) == symbol;
  }

  /** The highest version that an executable comment has asked for so far, and been run. */
  int newestComment() {
    return newestComment;
  }

  int start() {
    return start;
  }

  int end() {
    return end;
  }

  /** The current token as it is written. */
  String text() {
    return sql.substring(start, end);
  }

  /** Whether the current token is this word. */
  boolean isWord(String word) {
    return type == Token.Type.WORD
        && end - start == word.length()
        && sql.regionMatches(true, start, word, 0, word.length());
  }

  /**
   * The text read so far with the brackets of executable comments blanked, so that any run of
   * tokens can be cut from it.
   */
  String code() {
    if (markers.isEmpty()) {
      return sql;
    }
    char[] code = sql.toCharArray();
    markers.stream().forEach(index -> code[index] = ' ');
    return new String(code);
  }

  Token.Type next() {
    boolean afterDot = type == Token.Type.SYMBOL && sql.charAt(start) == '.';
    boolean afterName = type == Token.Type.WORD || type == Token.Type.NAME;
    int previousEnd = end;
    boolean closed = skipBlanks();
    start = end;
    if (!closed) {
      end = sql.length();
      type = Token.Type.UNTERMINATED;
    } else if (start == sql.length()) {
      type = Token.Type.END;
    } else if (afterDot && isWordPart(at(start))) {
      type = word(Token.Type.NAME);
    } else {
      type = read(afterName && previousEnd == start);
    }
    return type;
  }

  private Token.Type read(boolean touchesName) {
    char first = at(end);
    if (first == '\'') {
      return quoted('\'', Token.Type.STRING);
    } else if (first == '"') {
      return quoted(
          '"', grammar.has(Trait.DOUBLE_QUOTED_STRINGS) ? Token.Type.STRING : Token.Type.NAME);
    } else if (first == '`') {
      return quoted('`', Token.Type.NAME);
    } else if (first == '[' && grammar.has(Trait.BRACKETED_NAMES)) {
      return skipPast("]") ? Token.Type.NAME : Token.Type.UNTERMINATED;
    } else if (first == '#' && grammar.has(Trait.HASH_DATES)) {
      return quoted('#', Token.Type.BITS);
    } else if (first == '$' && at(end + 1) == '$' && grammar.has(Trait.DOLLAR_STRINGS)) {
      end += 2;
      return skipPast("$$") ? Token.Type.BITS : Token.Type.UNTERMINATED;
    } else if (isDigit(first) || (first == '.' && !touchesName && isDigit(at(end + 1)))) {
      return number();
    } else if ("xXbB".indexOf(first) >= 0 && at(end + 1) == '\'') {
      end++;
      return quoted('\'', Token.Type.BITS);
    } else if (grammar.has(Trait.NAMED_PARAMETERS) && "?:@$".indexOf(first) >= 0) {
      end++;
      return first == '?' ? digits(Token.Type.PARAMETER) : word(Token.Type.PARAMETER);
    } else if (first == '?') {
      end++;
      return Token.Type.PARAMETER;
    } else if (first == '@') {
      return variable();
    }
    return isWordPart(first) ? word(Token.Type.WORD) : symbol();
  }

  private Token.Type quoted(char quote, Token.Type result) {
    boolean escapes = result == Token.Type.STRING && grammar.has(Trait.BACKSLASH_ESCAPES);
    for (end++; end < sql.length(); end++) {
      char next = sql.charAt(end);
      if (next == quote && at(end + 1) != quote) {
        end++;
        return result;
      } else if (next == quote || (next == '\\' && escapes)) {
        end++;
      }
    }
    end = sql.length();
    return Token.Type.UNTERMINATED;
  }

  private Token.Type number() {
    if (at(end) == '0' && "xXb".indexOf(at(end + 1)) >= 0) {
      return word(Token.Type.BITS);
    }
    digits(Token.Type.NUMBER);
    int integerEnd = end;
    if (at(end) == '.') {
      end++;
      digits(Token.Type.NUMBER);
    }
    int sign = at(end + 1) == '+' || at(end + 1) == '-' ? 1 : 0;
    if ((at(end) == 'e' || at(end) == 'E') && isDigit(at(end + 1 + sign))) {
      end += 1 + sign;
      digits(Token.Type.NUMBER);
    }
    // MySQL allows a name such as 1st.
    return end == integerEnd && isWordPart(at(end)) ? word(Token.Type.WORD) : Token.Type.NUMBER;
  }

  private Token.Type variable() {
    end += at(end + 1) == '@' ? 2 : 1;
    if ("'\"`".indexOf(at(end)) >= 0) {
      return quoted(at(end), Token.Type.VARIABLE);
    }
    while (isWordPart(at(end)) || at(end) == '.') {
      end++;
    }
    return Token.Type.VARIABLE;
  }

  private Token.Type symbol() {
    if ("<>!=|&:-".indexOf(at(end)) >= 0) {
      for (String symbol : LONG_SYMBOLS) {
        if (sql.startsWith(symbol, end)) {
          end += symbol.length();
          return Token.Type.SYMBOL;
        }
      }
    }
    end++;
    return Token.Type.SYMBOL;
  }

  private Token.Type digits(Token.Type result) {
    while (isDigit(at(end))) {
      end++;
    }
    return result;
  }

  private Token.Type word(Token.Type result) {
    while (isWordPart(at(end))) {
      end++;
    }
    return result;
  }

  /** Skips white space and comments; false if a comment is never closed. */
  private boolean skipBlanks() {
    while (end < sql.length()) {
      char next = at(end);
      if (next == ' ' || (next >= '\t' && next <= '\r') || (next == '\uFEFF' && end == 0)) {
        markers.set(end, next == '\uFEFF');
        end++;
      } else if (startsLineComment()) {
        skipPast("\n");
      } else if (inExecutableComment && sql.startsWith("*/", end)) {
        inExecutableComment = false;
        markers.set(end, end + 2);
        end += 2;
      } else if (!sql.startsWith("/*", end)) {
        break;
      } else if (!enterExecutableComment()) {
        int opening = end;
        end += 2;
        if (!skipComment() && !grammar.has(Trait.OPEN_COMMENTS)) {
          end = opening;
          return false;
        }
      }
    }
    return true;
  }

  /** Skips the rest of a block comment; false if it is never closed. */
  private boolean skipComment() {
    if (!grammar.has(Trait.NESTED_COMMENTS)) {
      return skipPast("*/");
    }
    int depth = 1;
    while (depth > 0 && end < sql.length()) {
      int change = sql.startsWith("/*", end) ? 1 : sql.startsWith("*/", end) ? -1 : 0;
      depth += change;
      end += change == 0 ? 1 : 2;
    }
    return depth == 0;
  }

  private boolean startsLineComment() {
    if (at(end) == '/') {
      return at(end + 1) == '/' && grammar.has(Trait.SLASH_COMMENTS);
    }
    boolean hash = grammar.has(Trait.HASH_COMMENTS);
    return at(end) == '#' ? hash : sql.startsWith("--", end) && (!hash || at(end + 2) <= ' ');
  }

  private boolean enterExecutableComment() {
    boolean mariadb = grammar.has(Trait.MARIADB_COMMENTS);
    boolean own = mariadb && sql.startsWith("/*M!", end);
    if (!own && !(grammar.has(Trait.EXECUTABLE_COMMENTS) && sql.startsWith("/*!", end))) {
      return false;
    }
    int digitsStart = end + (own ? 4 : 3);
    int body = digitsStart;
    while (isDigit(at(body)) && body - digitsStart < (mariadb ? 6 : 5)) {
      body++;
    }
    if (body - digitsStart < 5) {
      body = digitsStart;
    } else {
      int version = Integer.parseInt(sql, digitsStart, body, 10);
      boolean onlyForMySql = mariadb && !own && version >= 50700 && version <= 99999;
      if (version > grammar.version() || onlyForMySql) {
        return false;
      }
      newestComment = Math.max(newestComment, version);
    }
    markers.set(end, body);
    end = body;
    inExecutableComment = true;
    return true;
  }

  private boolean skipPast(String closing) {
    int found = sql.indexOf(closing, end);
    end = found < 0 ? sql.length() : found + closing.length();
    return found >= 0;
  }

  private char at(int index) {
    return index < sql.length() ? sql.charAt(index) : '\0';
  }

  private static boolean isDigit(char character) {
    return character >= '0' && character <= '9';
  }

  static boolean isWordPart(char character) {
    return character >= 0x80
        || character == '_'
        || character == '$'
        || Character.isLetterOrDigit(character);
  }
}
