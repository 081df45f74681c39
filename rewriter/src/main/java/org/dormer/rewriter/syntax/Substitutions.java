package org.dormer.rewriter.syntax;

import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.dormer.rewriter.backend.Sql;
import org.jspecify.annotations.Nullable;

/**
 * Spans of a statement that the backend must not see, such as a subquery with a window, each with
 * the text that stands for it. Any larger span is sent with these in place.
 */
public final class Substitutions {
  /** The text for the tokens up to {@code to}. */
  record Entry(int to, Sql sql) {}

  /** By first token, then by end. */
  private final TreeMap<Integer, TreeMap<Integer, Sql>> entries = new TreeMap<>();

  public void put(Span span, Sql sql) {
    entries.computeIfAbsent(span.from(), from -> new TreeMap<>()).put(span.to(), sql);
  }

  /** What brings the substitutions within a span back to what they are now. */
  public Runnable savepoint(Span span) {
    Map<Integer, TreeMap<Integer, Sql>> saved = new HashMap<>();
    entries
        .subMap(span.from(), span.to())
        .forEach((from, ends) -> saved.put(from, new TreeMap<>(ends)));
    return () -> {
      entries.subMap(span.from(), span.to()).clear();
      entries.putAll(saved);
    };
  }

  public boolean anyWithin(Span span) {
    return IntStream.range(span.from(), span.to())
        .anyMatch(from -> longestAt(from, span.to()) != null);
  }

  /** Whether exactly this span is replaced. */
  public boolean replaces(Span span) {
    Entry entry = longestAt(span.from(), span.to());
    return entry != null && entry.to() == span.to();
  }

  @Nullable Entry longestAt(int from, int limit) {
    TreeMap<Integer, Sql> ends = entries.get(from);
    Map.Entry<Integer, Sql> longest = ends == null ? null : ends.floorEntry(limit);
    return longest == null ? null : new Entry(longest.getKey(), longest.getValue());
  }
}
