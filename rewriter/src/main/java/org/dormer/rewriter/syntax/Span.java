package org.dormer.rewriter.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dormer.rewriter.backend.Sql;

/** The tokens {@code [from, to)} of a statement. */
public record Span(Tokens tokens, int from, int to) {
  private static final int EXCERPT_LENGTH = 60;

  public boolean isEmpty() {
    return from >= to;
  }

  public Token first() {
    return tokens.get(from);
  }

  public Token last() {
    return tokens.get(to - 1);
  }

  /** The last token as a name: as it was written, less its quotes. */
  public String lastName() {
    return tokens.grammar().name(tokens.at(to - 1).text());
  }

  public Span skip(int count) {
    return new Span(tokens, from + count, to);
  }

  /** What comes before a part of this span. */
  public Span before(Span part) {
    return new Span(tokens, from, part.from);
  }

  public Span after(Span part) {
    return new Span(tokens, part.to, to);
  }

  public boolean contains(Span part) {
    return tokens == part.tokens && from <= part.from && part.to <= to;
  }

  /** The outermost subqueries, without their parentheses. */
  public List<Span> subqueries() {
    List<Span> subqueries = new ArrayList<>();
    int index = from;
    while (index < to) {
      if (tokens.startsSubquery(index)) {
        subqueries.add(new Span(tokens, index + 1, tokens.after(index) - 1));
        index = tokens.after(index);
      } else {
        index++;
      }
    }
    return subqueries;
  }

  public Stream<Token> stream() {
    return IntStream.range(from, to).mapToObj(tokens::get);
  }

  /** Whether any token is this name. */
  public boolean mentions(String name) {
    String folded = tokens.grammar().fold(name);
    return stream().anyMatch(token -> token.isName() && token.folded().equals(folded));
  }

  /** Whether any of these names stands before an opening parenthesis. */
  public boolean calls(Predicate<String> function) {
    return IntStream.range(from, to - 1)
        .anyMatch(
            i ->
                tokens.get(i).isName()
                    && tokens.get(i + 1).is("(")
                    && function.test(tokens.get(i).folded()));
  }

  /** The text as it was written. */
  public String text() {
    return isEmpty() ? "" : tokens.code().substring(first().start(), last().end());
  }

  /** The text as it was written, but for some spans within it, given in order. */
  public String textWith(List<Span> parts, List<String> replacements) {
    if (parts.isEmpty()) {
      return text();
    }
    StringBuilder text = new StringBuilder();
    int copied = first().start();
    for (int i = 0; i < parts.size(); i++) {
      text.append(tokens.code(), copied, parts.get(i).first().start()).append(replacements.get(i));
      copied = parts.get(i).last().end();
    }
    return text.append(tokens.code(), copied, last().end()).toString();
  }

  /** The text on one short line, for messages. */
  public String excerpt() {
    StringBuilder line = new StringBuilder();
    int end = isEmpty() ? 0 : last().end();
    boolean afterBlank = false;
    for (int i = first().start(); i < end && line.length() <= EXCERPT_LENGTH; i++) {
      char next = tokens.code().charAt(i);
      boolean blank = Character.isWhitespace(next);
      if (!blank || !afterBlank) {
        line.append(blank ? ' ' : next);
      }
      afterBlank = blank;
    }
    return line.length() <= EXCERPT_LENGTH
        ? line.toString()
        : line.substring(0, EXCERPT_LENGTH) + "...";
  }

  /** The text for the backend, with the statement's substitutions. */
  public Sql sql() {
    return replace(List.of(), List.of());
  }

  /** The text with some spans within it, given in order, replaced. */
  public Sql replace(List<Span> placeholders, List<Sql> fillings) {
    if (isEmpty()) {
      return Sql.of("");
    }
    List<Object> pieces = new ArrayList<>();
    int copied = first().start();
    int placeholder = 0;
    int index = from;
    while (index < to) {
      Token token = tokens.get(index);
      Sql filling;
      while (placeholder < placeholders.size() && placeholders.get(placeholder).from < index) {
        placeholder++;
      }
      Span next =
          placeholder < placeholders.size() && placeholders.get(placeholder).from == index
              ? placeholders.get(placeholder)
              : null;
      Substitutions.Entry substitution = tokens.substitutions().longestAt(index, to);
      if (next != null && (substitution == null || substitution.to() <= next.to)) {
        filling = fillings.get(placeholder);
        index = next.to;
      } else if (substitution != null) {
        filling = substitution.sql();
        index = substitution.to();
      } else {
        index++;
        if (token.type() != Token.Type.PARAMETER) {
          continue;
        }
        filling = Sql.of(new Sql.Parameter(Integer.parseInt(token.text())));
      }
      int end = tokens.get(index - 1).end();
      pieces.add(tokens.sql(copied, token.start()));
      pieces.add(spaceIfWord(token.start() - 1));
      pieces.add(filling);
      pieces.add(spaceIfWord(end));
      copied = end;
    }
    pieces.add(tokens.sql(copied, last().end()));
    return Sql.join("", pieces);
  }

  /** Keeps a filling from fusing with its neighbour, as in {@code NOT(a)AND b}. */
  private String spaceIfWord(int position) {
    boolean inside = position >= first().start() && position < last().end();
    return inside && Lexer.isWordPart(tokens.code().charAt(position)) ? " " : "";
  }

  /** An error whose message ends with the position of this span. */
  public StatementException error(Problem problem, String cause) {
    return error(problem, cause, "");
  }

  /** An error that says what happened, where, and what to do. */
  public StatementException error(Problem problem, String cause, String advice) {
    return new StatementException(problem, cause, tokens.code(), first().start(), advice);
  }
}
