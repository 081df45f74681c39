package org.dormer.rewriter.relation;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Names;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.expression.BackendCall;
import org.dormer.rewriter.expression.BackendColumn;
import org.dormer.rewriter.expression.Condition;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.From;
import org.dormer.rewriter.syntax.Select;

/**
 * Writes the SQL of a query block: the user's own clauses under a select list of Dormer's.
 *
 * @param rowConditions what is added to WHERE
 * @param resultConditions what is tested around the block, on the names of its items
 * @param mustStore whether the items have their types and values only once they are stored
 */
public record BackendQuery(
    Select.Hints hints,
    QueryBlock.Clauses clauses,
    Semantics semantics,
    List<Item> items,
    List<Sql> rowConditions,
    List<Sql> resultConditions,
    boolean mustStore) {
  private static final String ALIAS = "dormer";

  /** A slot, with its text as it was added, which later substitutions must not change. */
  public record Item(QueryBlock.Slot slot, Sql text, boolean isVolatile) {}

  static BackendQuery of(Select.Hints hints, QueryBlock.Clauses clauses, Semantics semantics) {
    return new BackendQuery(hints, clauses, semantics, List.of(), List.of(), List.of(), false);
  }

  BackendQuery withItems(List<Item> others) {
    return new BackendQuery(
        hints, clauses, semantics, others, rowConditions, resultConditions, mustStore);
  }

  BackendQuery stored() {
    return new BackendQuery(
        hints, clauses, semantics, items, rowConditions, resultConditions, true);
  }

  public BackendQuery where(Sql condition) {
    return new BackendQuery(
        hints,
        clauses,
        semantics,
        items,
        plus(rowConditions, condition),
        resultConditions,
        mustStore);
  }

  private BackendQuery whereResults(Sql condition) {
    return new BackendQuery(
        hints,
        clauses,
        semantics,
        items,
        rowConditions,
        plus(resultConditions, condition),
        mustStore);
  }

  private static List<Sql> plus(List<Sql> conditions, Sql another) {
    List<Sql> all = new ArrayList<>(conditions);
    all.add(another);
    return all;
  }

  /** The query for only those rows whose columns pass a test, if it can be written. */
  public Optional<BackendQuery> where(List<BackendColumn> columns, Condition.BackendTest test) {
    BackendQuery around = areKnownInWhere(columns) ? this : stored();
    if (test.placement() == Condition.Placement.OVER_QUALIFIED_NAMES) {
      List<Sql> names =
          columns.stream().map(column -> Sql.concat(ALIAS, ".", name(column))).toList();
      return drawsRandomly()
          ? Optional.empty()
          : Optional.of(around.whereResults(test.sql().apply(names)));
    }
    return rowCondition(columns, test)
        .map(this::where)
        .or(
            () ->
                Optional.of(
                    around.whereResults(
                        test.sql().apply(columns.stream().map(this::name).toList()))));
  }

  /** A test as it would stand in the block's own WHERE, if it can stand there. */
  public Optional<Sql> rowCondition(List<BackendColumn> columns, Condition.BackendTest test) {
    return areKnownInWhere(columns) && test.placement() != Condition.Placement.OVER_QUALIFIED_NAMES
        ? Optional.of(
            test.sql()
                .apply(columns.stream().map(column -> enclosed(column, text(column))).toList()))
        : Optional.empty();
  }

  private boolean areKnownInWhere(List<BackendColumn> columns) {
    return !drawsRandomly() && columns.stream().allMatch(this::isKnownInWhere);
  }

  /** Whether one statement may read the rows several times, at the cost of a plain read each. */
  public boolean canBeRepeated() {
    return clauses.tables() != null
        && canBeSorted()
        && !mustStore
        && resultConditions.isEmpty()
        && rowConditions.stream().allMatch(BackendQuery::uploadsNothing);
  }

  public static boolean uploadsNothing(Sql text) {
    return text.placeholders().stream().allMatch(KeyList.class::isInstance);
  }

  /** A query for other expressions over those rows that meet further conditions. */
  public Sql subquery(Object columns, List<Sql> conditions) {
    return Sql.words("SELECT", columns, clauses.from(), whereClause(conditions(conditions)));
  }

  /** The number of those rows, as an expression. */
  public Sql count(List<Sql> conditions) {
    return Sql.concat("(", subquery("COUNT(*)", conditions), ")");
  }

  /** Whether the block {@link #canBeRepeated} and joins nothing. */
  public boolean readsOneTable() {
    return canBeRepeated() && requireNonNull(clauses.tables()) instanceof From.Leaf;
  }

  /** The block with some words before its only table, such as another table and a JOIN. */
  public BackendQuery after(Sql joined) {
    Sql from = Sql.words("FROM", joined, requireNonNull(clauses.tables()).span().sql());
    QueryBlock.Clauses longer =
        new QueryBlock.Clauses(
            from, clauses.where(), clauses.grouping(), false, false, clauses.filtersRows(), null);
    return new BackendQuery(
        hints, longer, semantics, items, rowConditions, resultConditions, mustStore);
  }

  /** A quotient equals the stored value that a condition is about only once it is stored too. */
  private boolean isKnownInWhere(BackendColumn column) {
    boolean quotient =
        column.type().scale() > 0
            && (column.expr().form() != Expr.Form.NAME || clauses.from().text().contains("/"));
    return clauses.filtersRows().test(column.expr()) && !quotient;
  }

  /** If so, writing an item twice would give two values. */
  boolean drawsRandomly() {
    return clauses.drawsRandomly() || items.stream().anyMatch(Item::isVolatile);
  }

  public boolean isFiltered() {
    return !conditions(resultConditions).isEmpty();
  }

  /** Whether the backend can sort the rows, and do so twice. */
  public boolean canBeSorted() {
    return !clauses.rigid() && !drawsRandomly() && !clauses.where().text().contains(":=");
  }

  /** The query that reads these terms, which are all pulled. With none, it reads a constant. */
  public Sql pull(List<Term> terms) {
    return Sql.words(unlimited(terms), semantics.allRows());
  }

  /** Like the next, with further columns, for a block that {@link #canBeRepeated}. */
  public Sql unlimited(List<Term> terms, List<Sql> further) {
    return Sql.concat(
        hints.leading(),
        select(
            Stream.concat(columns(terms, this::text).stream(), further.stream()).toList(),
            true,
            List.of()));
  }

  /** The same without the clause that ends it, so that ORDER BY and LIMIT can follow. */
  public Sql unlimited(List<Term> terms) {
    List<Sql> direct = columns(terms, this::text);
    boolean asWritten =
        !mustStore
            && (clauses.rigid()
                ? items.stream().noneMatch(item -> item.slot().referenced())
                    && direct.equals(items.stream().map(Item::text).toList())
                : !(drawsRandomly() && terms.stream().anyMatch(BackendCall.class::isInstance)));
    Sql query =
        asWritten && resultConditions.isEmpty()
            ? select(direct, true, List.of())
            : selectFrom(asWritten ? derived(List.of(), "") : allItems(), terms);
    return Sql.concat(hints.leading(), query);
  }

  /** All the items as a derived table that the backend stores. */
  public Sql allItems() {
    return derived(List.of(), semantics.noLimit());
  }

  /** The clauses that decide which rows there are. */
  public Sql source() {
    return Sql.words(clauses.from(), clauses.where(), clauses.grouping());
  }

  /** Like {@link #pull}, from a table that holds {@link #allItems}. */
  public Sql pullFrom(Sql table, List<Term> terms) {
    return Sql.concat(hints.leading(), Sql.words(selectFrom(table, terms), semantics.noLimit()));
  }

  /** A query without rows for other expressions over the same clauses. */
  Sql describing(List<Sql> columns) {
    return Sql.words(select(columns, false, List.of()), semantics.noRows());
  }

  /** See {@link BackendColumn.Owner#prototype}. */
  Sql prototype(List<? extends Term> terms) {
    List<Sql> columns =
        IntStream.range(0, terms.size())
            .mapToObj(i -> Sql.words(sql(terms.get(i), this::name), "AS", Names.column(i + 1)))
            .toList();
    String noRows = semantics.noRows();
    // The inner condition spares the scan, and the outer one drops the row of an aggregate.
    List<Sql> never = noRows.isEmpty() ? List.of(Sql.of("1 = 0")) : List.of();
    return Sql.words(
        "SELECT", list(columns), "FROM", derived(never, noRows), whereClause(never), noRows);
  }

  Sql mergeable(BackendColumn term) {
    return Sql.words("SELECT", name(term), "AS", Names.column(1), "FROM", derived(List.of(), ""));
  }

  Sql distinctValues(BackendColumn term) {
    return Sql.words("SELECT DISTINCT", name(term), "AS", Names.column(1), "FROM", allItems());
  }

  /** A pulled term, over the tables of the block. */
  public Sql text(Term term) {
    return sql(term, column -> items.get(column.slot()).text());
  }

  private Sql selectFrom(Sql table, List<Term> terms) {
    return Sql.words(
        "SELECT",
        hints(true),
        list(columns(terms, this::name)),
        "FROM",
        table,
        whereClause(resultConditions));
  }

  private List<Sql> columns(List<Term> terms, Function<BackendColumn, Sql> reference) {
    return terms.stream()
        .map(term -> semantics.transport(sql(term, reference), term.type()))
        .toList();
  }

  private static Sql sql(Term term, Function<BackendColumn, Sql> reference) {
    return term instanceof BackendCall call
        ? call.sql(input -> enclosed(input, sql(input, reference)))
        : reference.apply((BackendColumn) term);
  }

  private static Sql enclosed(Term term, Sql sql) {
    boolean name = term instanceof BackendColumn column && column.expr().form() == Expr.Form.NAME;
    return name ? sql : Sql.concat("(", sql, ")");
  }

  private Sql name(BackendColumn column) {
    return name(column.slot());
  }

  private Sql name(int index) {
    QueryBlock.Slot slot = items.get(index).slot();
    return Sql.of(
        slot.referenced()
            ? semantics.grammar().quote(requireNonNull(slot.alias()))
            : Names.column(index + 1));
  }

  private Sql derived(List<Sql> further, String limit) {
    List<Sql> columns =
        IntStream.range(0, items.size())
            .mapToObj(i -> Sql.words(items.get(i).text(), "AS", name(i)))
            .toList();
    return Sql.concat("(", Sql.words(select(columns, false, further), limit), ") ", ALIAS);
  }

  private Sql select(List<Sql> columns, boolean outermost, List<Sql> further) {
    List<String> modifiers = new ArrayList<>(hints.modifiers());
    modifiers.removeIf(
        modifier ->
            Select.Hints.OUTERMOST.contains(modifier)
                || modifier.equals(Select.Hints.COUNT_FOUND_ROWS));

    return Sql.words(
        "SELECT",
        hints(outermost),
        String.join(" ", modifiers),
        list(columns),
        clauses.from(),
        whereClause(conditions(further)),
        clauses.grouping());
  }

  private List<Sql> conditions(List<Sql> further) {
    return Stream.of(List.of(clauses.where()), rowConditions, further)
        .flatMap(List::stream)
        .filter(sql -> !sql.text().isEmpty())
        .toList();
  }

  private static Sql whereClause(List<Sql> conditions) {
    if (conditions.size() <= 1) {
      return conditions.isEmpty() ? Sql.of("") : Sql.words("WHERE", conditions.get(0));
    }
    return Sql.concat("WHERE (", Sql.join(") AND (", conditions), ")");
  }

  /** Optimizer hints go to both levels: the backend ignores those that do not apply. */
  private Sql hints(boolean outermost) {
    Stream<String> modifiers =
        hints.modifiers().stream()
            .filter(word -> outermost && Select.Hints.OUTERMOST.contains(word));
    return Sql.concat(hints.optimizer(), modifiers.collect(joining(" ")));
  }

  private static Sql list(List<Sql> columns) {
    return columns.isEmpty() ? Sql.of("1") : Sql.join(", ", columns);
  }
}
