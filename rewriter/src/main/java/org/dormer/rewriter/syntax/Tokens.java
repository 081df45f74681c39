package org.dormer.rewriter.syntax;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.dormer.rewriter.backend.Sql;

/** A statement as tokens, with its brackets paired and its parameters numbered. */
public final class Tokens {
  private static final int MAX_PARAMETER_DIGITS = 9;
  private static final Set<String> QUANTIFIERS = Grammar.words("ANY SOME ALL EXISTS");

  private final Grammar grammar;
  private final Sql code;
  private final List<Token> tokens = new ArrayList<>();
  private final Map<String, Integer> namedParameters = new HashMap<>();
  private final Map<Integer, LiteralType> literals;
  private final int[] partners;
  private final int[] depths;
  private final Substitutions substitutions = new Substitutions();
  private int parameterCount;
  private boolean checked;

  public Tokens(String sql, Grammar grammar) {
    this(new StatementTemplate.Shape(Sql.of(sql), Map.of(), 0), grammar);
  }

  Tokens(StatementTemplate.Shape shape, Grammar grammar) {
    this.grammar = grammar;
    this.literals = shape.literals();
    String sql = shape.text();
    int literalNumber = shape.parameterCount();
    Lexer lexer = new Lexer(sql, grammar);
    Token.Type type;
    do {
      type = lexer.next();
      String written = sql.substring(lexer.start(), lexer.end());
      boolean isLiteral = type == Token.Type.PARAMETER && literals.containsKey(lexer.start());
      String text = isLiteral ? Integer.toString(++literalNumber) : text(type, written);
      String folded = grammar.fold(type == Token.Type.WORD ? grammar.name(written) : text);
      tokens.add(new Token(type, lexer.start(), lexer.end(), text, folded));
    } while (type != Token.Type.END);
    code = new Sql(lexer.code(), shape.sql().slots());
    depths = new int[tokens.size()];
    partners = pairBrackets();
  }

  private String text(Token.Type type, String written) {
    return switch (type) {
      case WORD -> Token.fold(written);
      case NAME -> grammar.name(written);
      case PARAMETER -> Integer.toString(number(written));
      default -> written;
    };
  }

  private int number(String parameter) {
    int next = parameterCount + 1;
    int number;
    if (parameter.charAt(0) != '?') {
      number = namedParameters.computeIfAbsent(parameter, name -> next);
    } else if (parameter.length() > 1 + MAX_PARAMETER_DIGITS) {
      number = 0;
    } else {
      number = parameter.length() == 1 ? next : Integer.parseInt(parameter.substring(1));
    }
    parameterCount = Math.max(parameterCount, number);
    return number;
  }

  private int[] pairBrackets() {
    int[] pairs = new int[tokens.size()];
    Arrays.fill(pairs, -1);
    Deque<Integer> open = new ArrayDeque<>();
    for (int i = 0; i < pairs.length; i++) {
      depths[i] = open.size();
      if (opens(i)) {
        open.push(i);
      } else if (closes(i) && !open.isEmpty()) {
        pairs[i] = open.pop();
        pairs[pairs[i]] = i;
      }
    }
    return pairs;
  }

  /** Whether a token is a parameter, and not a literal that stands for one. */
  public boolean isCallersParameter(Token token) {
    return token.type() == Token.Type.PARAMETER && literalType(token).isEmpty();
  }

  Optional<LiteralType> literalType(Token parameter) {
    return Optional.ofNullable(literals.get(parameter.start()));
  }

  /** Fails unless every string, comment and bracket is closed and every parameter has a number. */
  void checkWellFormed() {
    if (checked) {
      return;
    } else if (isUnterminated()) {
      throw at(tokens.size() - 2).error(Problem.SYNTAX, "This quote or comment is never closed");
    }
    for (int i = 0; i < partners.length; i++) {
      Token token = get(i);
      if ((opens(i) || closes(i)) && partners[i] < 0) {
        throw at(i).error(Problem.SYNTAX, "The bracket " + token.text() + " has no partner");
      } else if (token.type() == Token.Type.PARAMETER && token.text().equals("0")) {
        throw at(i).error(Problem.SYNTAX, "This parameter number is out of range");
      }
    }
    checked = true;
  }

  public boolean isUnterminated() {
    return get(tokens.size() - 2).type() == Token.Type.UNTERMINATED;
  }

  /** The same for a text of any size, since no token is kept. */
  public static boolean isUnterminated(String sql, Grammar grammar) {
    Lexer lexer = new Lexer(sql, grammar);
    Token.Type type = lexer.next();
    while (type != Token.Type.END && type != Token.Type.UNTERMINATED) {
      type = lexer.next();
    }
    return type == Token.Type.UNTERMINATED;
  }

  public Grammar grammar() {
    return grammar;
  }

  public int parameterCount() {
    return parameterCount;
  }

  /** The token at an index; END for any index outside the statement. */
  public Token get(int index) {
    return tokens.get(index >= 0 && index < tokens.size() ? index : tokens.size() - 1);
  }

  public Span all() {
    return new Span(this, 0, tokens.size() - 1);
  }

  public Span at(int index) {
    return new Span(this, index, index + 1);
  }

  /** The index of the bracket that pairs with this one, or -1. */
  int partner(int index) {
    return index >= 0 && index < partners.length ? partners[index] : -1;
  }

  /** The index after this token or, if it opens a bracket, after the closing one. */
  public int after(int index) {
    return Math.max(index, partner(index)) + 1;
  }

  /** How many brackets are open at a token. */
  public int depth(int index) {
    return depths[Math.min(index, depths.length - 1)];
  }

  /** Whether this is a parenthesis with a query in it. */
  public boolean startsSubquery(int index) {
    Token inner = get(index + 1);
    Token next = get(after(index + 1));
    boolean continues = next.isAny(Keywords.SET_OPERATORS) || next.is("ORDER") || next.is("LIMIT");
    boolean quantified = get(index - 1).isAny(QUANTIFIERS) && after(index + 1) == partner(index);
    return get(index).is("(")
        && (inner.isAny(Keywords.QUERY_STARTS)
            || (inner.is("TABLE") && get(index + 2).isName())
            || (inner.is("(") && continues && !get(index - 1).isAny(Keywords.ORDERED_AGGREGATES))
            || (quantified && enclosesQuery(index + 1)));
  }

  /** Whether this is a parenthesis with a query in it, within any number of further pairs. */
  boolean enclosesQuery(int index) {
    int open = index;
    while (!startsSubquery(open) && get(open + 1).is("(") && after(open + 1) == partner(open)) {
      open++;
    }
    return startsSubquery(open);
  }

  /** What the backend is sent in place of some spans. */
  public Substitutions substitutions() {
    return substitutions;
  }

  /** The comments before the statement. */
  public Sql leadingComments() {
    return commentsBefore(0);
  }

  /** The comments between a token and the one before it, with the white space after them. */
  Sql commentsBefore(int index) {
    int start = index == 0 ? 0 : get(index - 1).end();
    int end = get(index).start();
    while (start < end && Character.isWhitespace(code().charAt(start))) {
      start++;
    }
    return sql(start, end);
  }

  /** The text with the brackets of the executable comments that run blanked. */
  public String code() {
    return code.text();
  }

  /** Some characters of that text, which hold no parameter, for the backend. */
  Sql sql(int start, int end) {
    return code.slice(start, end);
  }

  private boolean opens(int index) {
    return get(index).is("(") || get(index).is("{");
  }

  private boolean closes(int index) {
    return get(index).is(")") || get(index).is("}");
  }
}
