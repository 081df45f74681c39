package org.dormer.rewriter.bind;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.From;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.Select;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.Tokens;

/** The columns of a FROM clause, as the backend reports them. */
final class FromColumns {
  private final Select select;
  private final Semantics semantics;
  private final Grammar grammar;
  private final Backend backend;
  private final Map<String, Boolean> known = new HashMap<>();

  FromColumns(Select select, Semantics semantics, Backend backend) {
    this.semantics = semantics;
    this.grammar = semantics.grammar();
    this.select = select;
    this.backend = backend;
  }

  /** Whether a simple name is a column. Unlike {@code *}, this needs no right to the others. */
  boolean has(Expr name) {
    return resolves(grammar.quote(name.span().lastName()));
  }

  /**
   * Whether a name finds one column of these very tables, which no join has merged with another.
   */
  boolean isOnlyColumn(Expr name) {
    Span from = select.from();
    return !from.mentions("USING")
        && !from.mentions("NATURAL")
        && (name.isSimpleName() ? has(name) : resolves(name.span().text()));
  }

  private boolean resolves(String column) {
    return known.computeIfAbsent(
        column,
        unasked -> {
          try {
            return !labels(column).isEmpty();
          } catch (BackendException unknown) {
            // Any other cause shows again when the whole block is described.
            return false;
          }
        });
  }

  /** An expression for each column that a star stands for. */
  List<Expr> expand(Select.Star star) {
    List<String> labels = labels(star.span().sql());
    List<Expr> columns = new ArrayList<>();
    Map<String, Iterator<Span>> owners = new HashMap<>();
    Map<String, Integer> counts = new HashMap<>();
    labels.forEach(label -> counts.merge(grammar.fold(label), 1, Integer::sum));
    for (String label : labels) {
      String qualifier = star.qualifier().text();
      int namesakes = counts.getOrDefault(grammar.fold(label), 0);
      if (qualifier.isEmpty() && namesakes > 1) {
        Span table =
            owners
                .computeIfAbsent(grammar.fold(label), name -> owners(star, label, namesakes))
                .next();
        qualifier = table.text() + ".";
      }
      columns.add(Expr.parse(qualifier + grammar.quote(label), grammar));
    }
    return columns;
  }

  /** The tables that give {@code *} its columns of one name, in the order of those columns. */
  private Iterator<Span> owners(Select.Star star, String column, int count) {
    From from = select.tables().orElseThrow();
    List<Span> owners = owners(from, column);
    boolean reordered =
        from.joins()
            .anyMatch(
                join ->
                    join.kind() != From.Kind.INNER
                        && join.kind() != From.Kind.LEFT
                        && (join.natural() || !join.using().isEmpty()));
    if (reordered || owners.size() != count) {
      throw star.span()
          .error(
              Problem.UNSUPPORTED,
              "Dormer cannot tell which tables the columns named `"
                  + column
                  + "` of this * come from",
              "List the columns, or give each table an alias and write alias.*.");
    }
    return owners.iterator();
  }

  private List<Span> owners(From from, String column) {
    if (from instanceof From.Leaf leaf) {
      return !leaf.name().isEmpty() && resolves(leaf.name().text() + "." + grammar.quote(column))
          ? List.of(leaf.name())
          : List.of();
    }
    From.Join join = (From.Join) from;
    List<Span> left = owners(join.left(), column);
    return join.merges(grammar.fold(column)) && !left.isEmpty()
        ? left
        : Stream.concat(left.stream(), owners(join.right(), column).stream()).toList();
  }

  /** Without its WHERE clause, a query may be unable to use the index that it demands. */
  private static Sql withoutIndexes(Span from) {
    Tokens tokens = from.tokens();
    List<Span> demands = new ArrayList<>();
    for (int i = from.from(); i < from.to(); i = tokens.after(i)) {
      if (tokens.get(i).is("INDEXED") && tokens.get(i + 1).is("BY")) {
        demands.add(new Span(tokens, i, i + 3));
      }
    }
    return from.replace(demands, Collections.nCopies(demands.size(), Sql.of("")));
  }

  private List<String> labels(Object columns) {
    Sql query = Sql.words("SELECT", columns, withoutIndexes(select.from()), semantics.noRows());
    return backend.describe(query).stream().map(Column::label).toList();
  }
}
