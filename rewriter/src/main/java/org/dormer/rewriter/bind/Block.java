package org.dormer.rewriter.bind;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Names;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.Select;
import org.dormer.rewriter.syntax.Select.Result;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.Token;
import org.dormer.rewriter.term.Remote;
import org.dormer.rewriter.term.Selected;
import org.dormer.rewriter.term.Term;

/** The query that the backend runs: the user's own clauses under a select list of Dormer's. */
public final class Block {
  /** Modifiers that MySQL allows only on the outermost SELECT. */
  private static final Set<String> OUTERMOST =
      Grammar.words("HIGH_PRIORITY SQL_BUFFER_RESULT SQL_CACHE SQL_NO_CACHE");

  static final String COUNT_FOUND_ROWS = "SQL_CALC_FOUND_ROWS";

  private final Select select;
  private final Semantics semantics;
  private final List<Expr> slots;

  /** The user's aliases, by slot. */
  private final Map<Integer, String> aliases = new TreeMap<>();

  /** The slots whose aliases the user's text may refer to. */
  private final Set<Integer> referenced = new HashSet<>();

  private final Sql clauses;

  /** Whether the clauses depend on the select list, so that every slot must stay in it. */
  private final boolean rigid;

  Block(Select select, Results results, Cut cut, Semantics semantics) {
    this.select = select;
    this.semantics = semantics;
    this.slots = cut.slots();
    Set<String> taken = new HashSet<>();
    for (Result result : results.all()) {
      String alias = result.alias();
      if (alias != null && !result.expr().hasWindow()) {
        int slot = cut.slot(result.expr()).orElseThrow();
        aliases.put(slot, alias);
        if (mayReferTo(alias) && taken.add(Token.fold(alias))) {
          referenced.add(slot);
        }
      }
    }
    List<Sql> positions =
        select.groupPositions().stream().map(position -> renumber(position, results, cut)).toList();
    clauses =
        words(
            select.from().sql(),
            select.where().sql(),
            select.grouping().replace(select.groupPositions(), positions));
    rigid =
        !select.grouping().isEmpty()
            || !referenced.isEmpty()
            || slots.stream().anyMatch(this::mayAggregate);
  }

  private boolean mayReferTo(String alias) {
    return select.from().mentions(alias)
        || select.where().mentions(alias)
        || select.grouping().mentions(alias)
        || slots.stream()
            .anyMatch(
                slot ->
                    slot.find(
                            part -> part.form() == Expr.Form.OPAQUE && part.span().mentions(alias))
                        .isPresent());
  }

  /**
   * A function that Dormer does not know may be an aggregate too, and so may a subquery hold one.
   */
  private boolean mayAggregate(Expr slot) {
    return slot.find(
            part ->
                part.form() == Expr.Form.AGGREGATE
                    || part.form() == Expr.Form.OPAQUE
                    || (part.form() == Expr.Form.FUNCTION && !semantics.isPure(part.name())))
        .isPresent();
  }

  private static Sql renumber(Span position, Results results, Cut cut) {
    Expr result = results.at(position, "GROUP BY").expr();
    if (result.hasWindow()) {
      throw position.error(
          Problem.GROUP_BY_WINDOW,
          "Cannot group by `" + result + "`, which holds a window function");
    }
    return Sql.of(Integer.toString(cut.slot(result).orElseThrow() + 1));
  }

  /** Has the backend resolve every slot, check the user's rights, and report labels and types. */
  List<Selected> describe(Backend backend) {
    List<Sql> columns = new ArrayList<>();
    for (int slot = 0; slot < slots.size(); slot++) {
      String alias = aliases.get(slot);
      columns.add(
          alias == null
              ? slots.get(slot).sql()
              : Sql.concat(slots.get(slot).sql(), " AS ", Names.quote(alias)));
    }
    List<Column> described = backend.describe(words(with(), select(columns, false), "LIMIT 0"));
    return IntStream.range(0, slots.size())
        .mapToObj(slot -> new Selected(slots.get(slot), slot, described.get(slot)))
        .toList();
  }

  /** The query that reads these terms, which are all pulled. */
  public Sql pull(List<Term> terms) {
    Function<Function<Selected, Sql>, List<Sql>> columns =
        reference ->
            terms.stream()
                .map(term -> semantics.transport(sql(term, reference), term.type()))
                .toList();
    List<Sql> direct = columns.apply(selected -> selected.expr().sql());
    Sql query;
    if (rigid
        ? referenced.isEmpty() && direct.equals(slots.stream().map(Expr::sql).toList())
        : !repeatsVolatile(terms)) {
      query = select(direct, true);
    } else {
      query =
          words(
              "SELECT",
              hints(true),
              list(columns.apply(this::name)),
              "FROM",
              derived(semantics.noLimit()));
    }
    return Sql.concat(select.hints().leading(), words(with(), query, semantics.noLimit()));
  }

  /** See {@link Scope#prototype}. */
  Sql prototype(Term term) {
    return words(
        with(),
        "SELECT",
        sql(term, this::name),
        "AS",
        Names.column(1),
        "FROM",
        derived("LIMIT 0"),
        "LIMIT 0");
  }

  boolean hasTables() {
    return !select.from().isEmpty();
  }

  Sql with() {
    return select.with().sql();
  }

  /** Whether writing these terms out would draw some random value twice. */
  private boolean repeatsVolatile(List<Term> terms) {
    return terms.stream().anyMatch(Remote.class::isInstance)
        && (semantics.isVolatile(select.from())
            || slots.stream().anyMatch(slot -> semantics.isVolatile(slot.span())));
  }

  private Sql sql(Term term, Function<Selected, Sql> reference) {
    if (term instanceof Remote remote) {
      return remote.sql(input -> enclosed(input, sql(input, reference)));
    }
    return reference.apply((Selected) term);
  }

  private Sql enclosed(Term term, Sql sql) {
    boolean name = term instanceof Selected selected && selected.expr().form() == Expr.Form.NAME;
    return name ? sql : Sql.concat("(", sql, ")");
  }

  private Sql name(Selected selected) {
    return name(selected.slot());
  }

  private Sql name(int slot) {
    return Sql.of(
        referenced.contains(slot)
            ? Names.quote(requireNonNull(aliases.get(slot)))
            : Names.column(slot + 1));
  }

  private Sql derived(String limit) {
    List<Sql> columns =
        IntStream.range(0, slots.size())
            .mapToObj(slot -> Sql.concat(slots.get(slot).sql(), " AS ", name(slot)))
            .toList();
    return Sql.concat("(", select(columns, false), " ", limit, ") dormer");
  }

  private Sql select(List<Sql> columns, boolean outermost) {
    List<String> modifiers = new ArrayList<>(select.hints().modifiers());
    modifiers.removeIf(
        modifier -> OUTERMOST.contains(modifier) || modifier.equals(COUNT_FOUND_ROWS));
    return words("SELECT", hints(outermost), String.join(" ", modifiers), list(columns), clauses);
  }

  /** Optimizer hints go to both levels: the backend ignores those that do not apply. */
  private String hints(boolean outermost) {
    Stream<String> modifiers =
        select.hints().modifiers().stream().filter(word -> outermost && OUTERMOST.contains(word));
    return select.hints().optimizer() + modifiers.collect(joining(" "));
  }

  private static Sql list(List<Sql> columns) {
    return columns.isEmpty() ? Sql.of("1") : Sql.join(", ", columns);
  }

  private static Sql words(Object... pieces) {
    return Sql.join(" ", Stream.of(pieces).filter(piece -> !piece.toString().isEmpty()).toList());
  }
}
