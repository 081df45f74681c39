package org.dormer.rewriter.dialect.sqlite;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Names;
import org.dormer.rewriter.syntax.CurrentTimeCalls;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.Token;
import org.dormer.rewriter.syntax.Tokens;
import org.jspecify.annotations.Nullable;

/**
 * Writes out the views whose text needs what a statement's own gets: its {@link SqliteClock}, or
 * its {@link LimitedTables}.
 */
final class Views {
  /** A temporary table or view hides the view of its name, and has no text here. */
  private static final Sql DEFINITIONS =
      Sql.of(
          "SELECT name, sql FROM main.sqlite_master WHERE type = 'view'"
              + " UNION ALL SELECT name, '' FROM temp.sqlite_master WHERE name NOT LIKE 'dormer%'");

  private final Backend backend;
  private final Map<String, Span> parsed = new HashMap<>();
  private @Nullable Map<String, String> definitions;

  Views(Backend backend) {
    this.backend = backend;
  }

  /** A query for the rows of a view, if its folded name will not do. */
  Optional<Sql> inlined(String name) {
    if (!schemaVersions().containsKey(name)) {
      return Optional.empty();
    }
    List<Span> views = reached(List.of(name));
    // Written out, a view would read a temporary table in place of the one that it means.
    if (views.stream().anyMatch(Span::isEmpty)
        || !(views.stream().anyMatch(CurrentTimeCalls::mayOccurIn)
            || (mention(views, "LIMIT") && mention(views, "UNION")))) {
      return Optional.empty();
    }
    List<Sql> queries = views.stream().map(Span::sql).toList();
    return Optional.of(
        Sql.words("WITH", Sql.join(", ", queries), "SELECT * FROM", Names.quote(name)));
  }

  boolean readTheClockFor(Span statement) {
    return reached(names(statement)).stream().anyMatch(CurrentTimeCalls::mayOccurIn);
  }

  private static boolean mention(List<Span> views, String keyword) {
    return views.stream().anyMatch(view -> view.mentions(keyword));
  }

  /** The views among some names, and those that they may read. */
  private List<Span> reached(Iterable<String> names) {
    List<Span> views = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    Predicate<String> isNew = name -> schemaVersions().containsKey(name) && seen.add(name);
    for (int next = -1; next < views.size(); next++) {
      for (String name : next < 0 ? names : names(views.get(next))) {
        if (isNew.test(name)) {
          views.add(parsed.computeIfAbsent(name, this::asWithQuery));
        }
      }
    }
    return views;
  }

  private static Set<String> names(Span text) {
    return text.stream().filter(Token::isName).map(Token::folded).collect(toSet());
  }

  /** SQLite keeps {@code CREATE VIEW name (columns) AS query}, without a schema or an option. */
  private Span asWithQuery(String name) {
    String text = schemaVersions().getOrDefault(name, "");
    Span all = new Tokens(text, SqliteDialect.GRAMMAR).all();
    if (all.isEmpty()) {
      return all;
    }
    Tokens tokens = all.tokens();
    int columns = all.from() + 3;
    int as = tokens.get(columns).is("(") ? tokens.after(columns) : columns;
    String head = Names.quote(name) + new Span(tokens, columns, as).text();
    String query = new Span(tokens, as + 1, all.to()).text();
    Span definition = new Tokens(head + " AS (" + query + ")", SqliteDialect.GRAMMAR).all();
    LimitedTables.keepAllApart(definition);
    return definition;
  }

  private Map<String, String> schemaVersions() {
    if (definitions == null) {
      definitions =
          backend.inspect(DEFINITIONS, List.of(DataType.DYNAMIC, DataType.DYNAMIC), Views::byName);
    }
    return definitions;
  }

  private static Map<String, String> byName(Rows rows) {
    Map<String, String> texts = new HashMap<>();
    for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
      for (int row = 0; row < batch.size(); row++) {
        texts.put(Token.fold(batch.column(0).text(row)), batch.column(1).text(row));
      }
    }
    return texts;
  }
}
