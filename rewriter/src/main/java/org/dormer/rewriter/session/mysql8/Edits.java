package org.dormer.rewriter.session.mysql8;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Function;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.Token;
import org.dormer.rewriter.syntax.Tokens;

/**
 * Changes to a text. None covers more than a token, so the comments between tokens survive. Until
 * they are applied, the backend is asked nothing and nothing is refused.
 */
final class Edits {
  private record Edit(int start, int end, Function<Backend, String> text) {}

  private final String sql;
  private final Tokens tokens;
  private final List<Edit> edits = new ArrayList<>();
  private final NavigableSet<Integer> changedTokens = new TreeSet<>();

  Edits(String sql, Tokens tokens) {
    this.sql = sql;
    this.tokens = tokens;
  }

  void replace(int token, String text) {
    replace(token, backend -> text);
  }

  void replace(int token, Function<Backend, String> text) {
    Token old = tokens.get(token);
    edits.add(new Edit(old.start(), old.end(), text));
    changedTokens.add(token);
  }

  /** Removes the tokens {@code [from, to)}. */
  void remove(int from, int to) {
    for (int token = from; token < to; token++) {
      replace(token, "");
    }
  }

  void prepend(int token, String text) {
    int start = tokens.get(token).start();
    edits.add(new Edit(start, start, backend -> text));
    changedTokens.add(token);
  }

  void append(int token, String text) {
    append(token, backend -> text);
  }

  void append(int token, Function<Backend, String> text) {
    int end = tokens.get(token).end();
    edits.add(new Edit(end, end, text));
    changedTokens.add(token);
  }

  /** Overwrites characters that belong to no token. */
  void overwrite(int start, int end, String text) {
    edits.add(new Edit(start, end, backend -> text));
  }

  void refuse(int token, String cause, String advice) {
    edits.add(
        new Edit(
            0,
            0,
            backend -> {
              throw tokens.at(token).error(Problem.UNSUPPORTED, cause, advice);
            }));
  }

  boolean touch(Span span) {
    return !changedTokens.subSet(span.from(), span.to()).isEmpty();
  }

  String apply(Backend backend) {
    if (edits.isEmpty()) {
      return sql;
    }
    edits.sort(Comparator.comparingInt(Edit::start).thenComparingInt(Edit::end));
    StringBuilder result = new StringBuilder();
    int copied = 0;
    for (Edit edit : edits) {
      join(result, sql.substring(copied, edit.start));
      join(result, edit.text.apply(backend));
      copied = edit.end;
    }
    join(result, sql.substring(copied));
    return result.toString();
  }

  /** Keeps two words from fusing, as they would when {@code SELECT@@version} is changed. */
  private static void join(StringBuilder text, String more) {
    if (!text.isEmpty()
        && !more.isEmpty()
        && Character.isJavaIdentifierPart(text.charAt(text.length() - 1))
        && Character.isJavaIdentifierPart(more.charAt(0))) {
      text.append(' ');
    }
    text.append(more);
  }
}
