package org.dormer.rewriter.dialect.standard;

import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.dormer.evaluator.column.Batch;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.dialect.Probes;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.Output;
import org.dormer.rewriter.expression.OverCall;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.SubqueryColumn;
import org.dormer.rewriter.expression.Term;

/** Finds out how the backend compares the text of a term. JDBC's metadata names no collation. */
final class TextOrders {
  /**
   * How some text compares.
   *
   * @param binary whether by the numbers of its characters; if not, only the backend can compare it
   * @param utf16 whether the numbers are those of UTF-16's units, as in Java
   */
  record TextOrder(boolean binary, LastSpaces spaces, boolean utf16) {
    static final TextOrder COLLATED = new TextOrder(false, LastSpaces.COUNT, false);
  }

  /** What a comparison makes of the spaces at the end. */
  enum LastSpaces {
    COUNT,
    /** The shorter text is filled with them, so it follows one that goes on with a tab. */
    PAD,
    DROP
  }

  /** A query without rows, whose one column has a collation and this type. */
  record Model(Sql query, DataType type) {
    /**
     * A value of some type with this collation. HSQLDB gives COALESCE the collation of its longest
     * argument, and of the last among equals.
     */
    Sql applyTo(Sql value, DataType wanted, StandardTypes types) {
      boolean covers = type.name() == wanted.name() && type.precision() >= wanted.precision();
      return Sql.concat(
          "COALESCE(",
          value,
          ", (",
          query,
          ")",
          covers ? "" : Sql.concat(" || ", types.cast("''", wanted)),
          ")");
    }
  }

  /** A comparison of one character, under the collation in question, with some text. */
  private enum Test {
    CAPITALS_FIRST("B", "<", "a"),
    SIGNS_AMONG_LETTERS("_", ">", "Z"),
    ACCENTS_LAST("z", "<", "\u00e4"),
    IGNORES_LAST_SPACES("a", "=", "a "),
    PADS("a", ">", "a\t"),
    UTF16("\uff21", ">", "\ud83d\ude00");

    private final String character;
    private final String operator;
    private final String other;

    Test(String character, String operator, String other) {
      this.character = character;
      this.operator = operator;
      this.other = other;
    }

    /** Both sides have the type in question, since a CHAR may compare unlike a VARCHAR. */
    Sql sql(DataType type, StandardTypes types) {
      return Sql.words(
          Sql.concat(
              "CASE WHEN COALESCE(",
              types.cast("'" + character + "'", type.withPrecision(1)),
              ", dormer_1)"),
          operator,
          types.cast("'" + other + "'", type.withPrecision(other.length())),
          "THEN 1 ELSE 0 END");
    }
  }

  private final StandardTypes types;
  private final Backend backend;
  private final Map<Sql, TextOrder> known = new HashMap<>();

  TextOrders(StandardTypes types, Backend backend) {
    this.types = types;
    this.backend = backend;
  }

  TextOrder of(Term text, Scope scope) {
    return of(source(text, scope).orElseGet(() -> cast(text.type())));
  }

  /** What gives a term's values their collation when they are uploaded; empty if a CAST does. */
  Optional<Model> model(Term text, Scope scope) {
    if (text.type().name() != SqlType.CHAR && text.type().name() != SqlType.VARCHAR) {
      return Optional.empty();
    }
    TextOrder order = of(text, scope);
    boolean distinctive = order.binary() || !types.engine().hasColumnCollations();
    return distinctive && order.equals(of(cast(text.type())))
        ? Optional.empty()
        : source(text, scope);
  }

  /** Empty for text that Dormer has made, which has the collation of a CAST. */
  private static Optional<Model> source(Term term, Scope scope) {
    if (term instanceof OverCall windowed) {
      return windowed.source().flatMap(source -> source(source, scope));
    } else if (term instanceof SubqueryColumn passed) {
      Output origin = passed.origins().get(0);
      return source(origin.term(), origin.scope());
    } else if (term instanceof LocalCall
        || (term.type().name() != SqlType.CHAR && term.type().name() != SqlType.VARCHAR)) {
      return Optional.empty();
    }
    return Optional.of(new Model(scope.prototype(term), term.type()));
  }

  private Model cast(DataType type) {
    DataType shortest = type.withPrecision(1);
    return new Model(
        Sql.words(
            "SELECT", types.cast("NULL", shortest), "AS dormer_1 FROM", StandardDialect.ONE_ROW),
        shortest);
  }

  private TextOrder of(Model model) {
    return known.computeIfAbsent(model.query(), unknown -> judge(passed(model)));
  }

  /** The outer join yields one NULL, which passes its collation on. */
  private Set<Test> passed(Model model) {
    List<Test> tests = List.of(Test.values());
    Sql query =
        Sql.words(
            "SELECT",
            Sql.join(", ", tests.stream().map(test -> test.sql(model.type(), types)).toList()),
            "FROM",
            StandardDialect.ONE_ROW,
            Sql.concat("LEFT JOIN (", model.query(), ") dormer_none ON 1 = 1"));
    Batch row =
        Probes.first(backend, query, Collections.nCopies(tests.size(), StandardTypes.BIGINT))
            .orElseThrow();
    return tests.stream()
        .filter(test -> row.column(tests.indexOf(test)).integer(0) == 1)
        .collect(Collectors.toSet());
  }

  /** No collation for a language passes all of the first three tests. */
  private static TextOrder judge(Set<Test> passed) {
    LastSpaces spaces =
        !passed.contains(Test.IGNORES_LAST_SPACES)
            ? LastSpaces.COUNT
            : passed.contains(Test.PADS) ? LastSpaces.PAD : LastSpaces.DROP;
    return passed.containsAll(EnumSet.range(Test.CAPITALS_FIRST, Test.ACCENTS_LAST))
        ? new TextOrder(true, spaces, passed.contains(Test.UTF16))
        : TextOrder.COLLATED;
  }
}
