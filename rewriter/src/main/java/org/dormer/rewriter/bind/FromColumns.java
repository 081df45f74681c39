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
    Map<String, Iterator<String>> owners = new HashMap<>();
    Map<String, Integer> counts = new HashMap<>();
    labels.forEach(label -> counts.merge(grammar.fold(label), 1, Integer::sum));
    for (String label : labels) {
      int dot = label.indexOf('.');
      // Under SQLite's full_column_names, a label starts with the name of its table.
      if (dot > 0 && !resolves(grammar.quote(label)) && resolves(qualified(label, dot))) {
        columns.add(Expr.parse(qualified(label, dot), grammar));
        continue;
      }
      String qualifier = star.qualifier().text();
      int namesakes = counts.getOrDefault(grammar.fold(label), 0);
      if (qualifier.isEmpty() && namesakes > 1) {
        String table =
            owners
                .computeIfAbsent(grammar.fold(label), name -> owners(star, label, namesakes))
                .next();
        qualifier = table + ".";
      }
      columns.add(Expr.parse(qualifier + grammar.quote(label), grammar));
    }
    return columns;
  }

  private String qualified(String label, int dot) {
    return grammar.quote(label.substring(0, dot)) + "." + grammar.quote(label.substring(dot + 1));
  }

  /** The tables that give {@code *} its columns of one name, in the order of those columns. */
  private Iterator<String> owners(Select.Star star, String column, int count) {
    From from = select.tables().orElseThrow();
    List<String> owners = owners(from, column);
    boolean coalesced =
        from.joins()
            .anyMatch(
                join ->
                    join.kind() == From.Kind.OTHER
                        && join.merges(grammar.fold(column))
                        && (join.span().mentions("FULL") || join.span().mentions("RIGHT")));
    if (coalesced || owners.size() != count) {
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

  private List<String> owners(From from, String column) {
    if (from instanceof From.Leaf leaf) {
      if (leaf.name().isEmpty()) {
        Span close = leaf.span().tokens().at(leaf.source().to());
        QueryBinder.substitute(close, Sql.words(")", leaf.alias()));
      }
      return resolves(leaf.alias() + "." + grammar.quote(column))
          ? List.of(leaf.alias())
          : List.of();
    }
    From.Join join = (From.Join) from;
    List<String> left = owners(join.left(), column);
    List<String> right = owners(join.right(), column);
    boolean keepsRight = join.kind() == From.Kind.RIGHT;
    if (join.merges(grammar.fold(column)) && !left.isEmpty() && !right.isEmpty()) {
      return keepsRight ? right : left;
    }
    boolean mirrored =
        keepsRight
            && (join.natural() || !join.using().isEmpty())
            && grammar.has(Grammar.Trait.MIRRORED_RIGHT_JOINS);
    return (mirrored ? Stream.of(right, left) : Stream.of(left, right))
        .flatMap(List::stream)
        .toList();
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
