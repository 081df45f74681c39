package org.dormer.rewriter.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** A parser's position in a statement. */
final class Cursor {
  private final Tokens tokens;
  private int index;

  Cursor(Tokens tokens, int index) {
    this.tokens = tokens;
    this.index = index;
  }

  Tokens tokens() {
    return tokens;
  }

  Grammar grammar() {
    return tokens.grammar();
  }

  int index() {
    return index;
  }

  void moveTo(int target) {
    index = target;
  }

  Token peek() {
    return tokens.get(index);
  }

  Token peek(int ahead) {
    return tokens.get(index + ahead);
  }

  Token take() {
    return tokens.get(index++);
  }

  /** Steps over one token, or over a whole bracket. */
  void skip() {
    index = tokens.after(index);
  }

  /** Whether these keywords or symbols come next, in this order. */
  boolean at(String... keywords) {
    for (int i = 0; i < keywords.length; i++) {
      if (!peek(i).is(keywords[i])) {
        return false;
      }
    }
    return true;
  }

  boolean accept(String... keywords) {
    boolean found = at(keywords);
    if (found) {
      index += keywords.length;
    }
    return found;
  }

  void expect(String... keywords) {
    if (!accept(keywords)) {
      throw unexpected(String.join(" ", keywords));
    }
  }

  /** One or more elements with commas between them. */
  <T> List<T> list(Supplier<T> element) {
    List<T> elements = new ArrayList<>();
    do {
      elements.add(element.get());
    } while (accept(","));
    return elements;
  }

  /** Takes a name, and gives it as it was written, less its quotes. */
  String name(String what) {
    if (!peek().isName() && peek().type() != Token.Type.STRING) {
      throw unexpected(what);
    }
    return tokens.at(index++).lastName();
  }

  /** The names in parentheses that come next, if any do. */
  List<String> names() {
    if (!accept("(")) {
      return List.of();
    }
    List<String> names = list(() -> name("the name of a column"));
    expect(")");
    return names;
  }

  /** Steps over a pair of parentheses, and gives what they hold. */
  Span parenthesized() {
    int open = index;
    expect("(");
    index = tokens.after(open);
    return new Span(tokens, open + 1, index - 1);
  }

  Span here() {
    return tokens.at(index);
  }

  Span since(int start) {
    return new Span(tokens, start, index);
  }

  StatementException unexpected(String expected) {
    String found =
        peek().type() == Token.Type.END ? "the statement ends" : "found `" + here().excerpt() + "`";
    return here().error(Problem.SYNTAX, "Syntax error: expected " + expected + " but " + found);
  }

  StatementException unsupported(String what) {
    return here().error(Problem.UNSUPPORTED, "Dormer does not support " + what);
  }
}
