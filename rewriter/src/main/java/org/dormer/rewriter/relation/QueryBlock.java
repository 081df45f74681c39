package org.dormer.rewriter.relation;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Names;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.dialect.SortedQuery;
import org.dormer.rewriter.expression.BackendCall;
import org.dormer.rewriter.expression.BackendColumn;
import org.dormer.rewriter.expression.Order;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Select;
import org.jspecify.annotations.Nullable;

/** A query block that the backend runs: the user's own clauses under a select list of Dormer's. */
public final class QueryBlock implements BackendColumn.Owner {

  /**
   * What follows the select list.
   *
   * @param from with its keyword, as is {@code grouping}
   * @param where the bare condition, or nothing
   * @param rigid whether these depend on the select list, so that every slot must stay in it
   * @param drawsRandomly whether a column of the tables may differ each time it is read
   * @param filtersRows whether a condition on a slot can be tested before any grouping
   */
  public record Clauses(
      Sql from,
      Sql where,
      Sql grouping,
      boolean rigid,
      boolean drawsRandomly,
      Predicate<Expr> filtersRows) {}

  /**
   * An expression of the select list.
   *
   * @param referenced whether the user's text may refer to the alias
   */
  public record Slot(Expr expr, @Nullable String alias, boolean referenced) {}

  private final Select.Hints hints;
  private final Clauses clauses;
  private final Semantics semantics;
  private final List<Slot> slots = new ArrayList<>();

  /** The text of each slot as it was added, which later substitutions must not change. */
  private final List<Sql> texts = new ArrayList<>();

  private final List<Sql> rowConditions = new ArrayList<>();
  private final List<Sql> resultConditions = new ArrayList<>();

  private boolean mustStore;

  public QueryBlock(Select.Hints hints, Clauses clauses, Semantics semantics) {
    this.hints = hints;
    this.clauses = clauses;
    this.semantics = semantics;
  }

  /** Has the backend resolve more slots, check the user's rights, and report labels and types. */
  public List<BackendColumn> add(List<Slot> more, Backend backend) {
    List<Sql> columns =
        more.stream()
            .map(
                slot ->
                    slot.alias() == null
                        ? semantics.selectable(slot.expr())
                        : Sql.words(
                            semantics.selectable(slot.expr()),
                            "AS",
                            semantics.grammar().quote(slot.alias())))
            .toList();
    List<Column> described =
        backend.describe(Sql.words(select(columns, false, List.of()), semantics.noRows()));
    List<BackendColumn> terms = new ArrayList<>();
    for (Slot slot : more) {
      Column column = described.get(terms.size());
      terms.add(new BackendColumn(this, slot.expr(), slots.size(), column));
      slots.add(slot);
      texts.add(semantics.selectable(slot.expr(), column.type()));
    }
    terms.replaceAll(term -> asStored(term, backend));
    return terms;
  }

  private BackendColumn asStored(BackendColumn term, Backend backend) {
    Column reported = term.column();
    Sql sum = Sql.concat("(", texts.get(term.slot()), ") + 0");
    Supplier<DataType> stored = () -> backend.describe(prototype(List.of(term))).get(0).type();
    Supplier<DataType> summed =
        () ->
            backend
                .describe(Sql.words(select(List.of(sum), false, List.of()), semantics.noRows()))
                .get(0)
                .type();
    DataType type =
        semantics.changesWhenStored(term.expr(), term.type())
            ? stored.get()
            : semantics.correctedType(
                term.expr(), clauses.from(), term.type(), clauses.rigid() ? stored : summed);
    if (type.equals(reported.type())) {
      return term;
    } else if (type.name() != reported.type().name()) {
      if (type.encoding() == Encoding.EXACT && !clauses.rigid()) {
        // A sum has the right type too, and costs less than storing the rows.
        texts.set(term.slot(), sum);
      } else {
        mustStore = true;
      }
    }
    Column.Origin origin = type.encoding() == reported.type().encoding() ? reported.origin() : null;
    return new BackendColumn(
        this, term.expr(), term.slot(), new Column(reported.label(), type, origin));
  }

  /** Adds to WHERE. */
  public void restrict(Sql condition) {
    rowConditions.add(condition);
  }

  @Override
  public void restrict(BackendColumn term, UnaryOperator<Sql> condition) {
    // A quotient is equal to the stored value that the condition is about only once it is stored
    // too.
    boolean quotient =
        term.type().scale() > 0
            && (term.expr().form() != Expr.Form.NAME || clauses.from().text().contains("/"));
    if (clauses.filtersRows().test(term.expr()) && !drawsRandomly() && !quotient) {
      restrict(condition.apply(enclosed(term, texts.get(term.slot()))));
    } else {
      resultConditions.add(condition.apply(name(term)));
    }
  }

  @Override
  public Term beforeStoring(BackendCall form) {
    if (drawsRandomly()) {
      return form;
    }
    Expr expr = ((BackendColumn) form.inputs().get(0)).expr();
    texts.add(sql(form, selected -> texts.get(selected.slot())));
    slots.add(new Slot(expr, null, false));
    return new BackendColumn(
        this, expr, slots.size() - 1, new Column(form.toString(), form.type(), null));
  }

  /** The query that reads these terms, which are all pulled. With none, it reads a constant. */
  public Sql pull(List<Term> terms) {
    return pull(terms, semantics.allRows());
  }

  /** Like {@link #pull}, in an order. Empty unless the backend can sort, and do so twice. */
  public Optional<SortedQuery> pullFirst(List<Term> terms, List<Order> order) {
    return clauses.rigid() || drawsRandomly() || clauses.where().text().contains(":=")
        ? Optional.empty()
        : semantics.sorted(pull(terms, ""), terms, order);
  }

  private Sql pull(List<Term> terms, String ending) {
    List<Sql> direct = columns(terms, selected -> texts.get(selected.slot()));
    boolean asWritten =
        clauses.rigid()
            ? slots.stream().noneMatch(Slot::referenced) && direct.equals(texts)
            : !(drawsRandomly() && terms.stream().anyMatch(BackendCall.class::isInstance));
    Sql query =
        asWritten && !mustStore && resultConditions.isEmpty()
            ? select(direct, true, List.of())
            : selectFrom(allSlots(), terms);
    return Sql.concat(hints.leading(), Sql.words(query, ending));
  }

  /** All the slots as a derived table that the backend stores. */
  public Sql allSlots() {
    return derived(List.of(), semantics.noLimit());
  }

  /** The clauses that decide which rows there are. */
  public Sql source() {
    return Sql.words(clauses.from(), clauses.where(), clauses.grouping());
  }

  /** Like {@link #pull}, from a table that holds {@link #allSlots}. */
  public Sql pullFrom(Sql table, List<Term> terms) {
    return Sql.concat(hints.leading(), Sql.words(selectFrom(table, terms), semantics.noLimit()));
  }

  private Sql selectFrom(Sql table, List<Term> terms) {
    return Sql.words(
        "SELECT",
        hints(true),
        list(columns(terms, this::name)),
        "FROM",
        table,
        where(resultConditions));
  }

  private List<Sql> columns(List<Term> terms, Function<BackendColumn, Sql> reference) {
    return terms.stream()
        .map(term -> semantics.transport(sql(term, reference), term.type()))
        .toList();
  }

  @Override
  public Sql prototype(List<? extends Term> terms) {
    List<Sql> columns =
        IntStream.range(0, terms.size())
            .mapToObj(i -> Sql.words(sql(terms.get(i), this::name), "AS", Names.column(i + 1)))
            .toList();
    String noRows = semantics.noRows();
    // The inner condition spares the scan, and the outer one drops the row of an aggregate.
    List<Sql> never = noRows.isEmpty() ? List.of(Sql.of("1 = 0")) : List.of();
    return Sql.words("SELECT", list(columns), "FROM", derived(never, noRows), where(never), noRows)
        .fill(Sql.Placeholder::shape);
  }

  @Override
  public Sql mergeable(BackendColumn term) {
    return Sql.words("SELECT", name(term), "AS", Names.column(1), "FROM", derived(List.of(), ""))
        .fill(Sql.Placeholder::shape);
  }

  @Override
  public Optional<Sql> values(BackendColumn term) {
    Sql table = allSlots();
    return drawsRandomly()
            || table.gaps().stream().anyMatch(gap -> gap.placeholder() instanceof InlinedRows)
        ? Optional.empty()
        : Optional.of(
            Sql.words(
                "SELECT DISTINCT",
                name(term),
                "AS",
                Names.column(1),
                "FROM",
                table.fill(Sql.Placeholder::shape)));
  }

  /** If so, writing a slot twice would give two values. */
  private boolean drawsRandomly() {
    return clauses.drawsRandomly()
        || slots.stream().anyMatch(slot -> semantics.isVolatile(slot.expr().span()));
  }

  private Sql sql(Term term, Function<BackendColumn, Sql> reference) {
    if (term instanceof BackendCall remote) {
      return remote.sql(input -> enclosed(input, sql(input, reference)));
    }
    return reference.apply((BackendColumn) term);
  }

  private static Sql enclosed(Term term, Sql sql) {
    boolean name =
        term instanceof BackendColumn selected && selected.expr().form() == Expr.Form.NAME;
    return name ? sql : Sql.concat("(", sql, ")");
  }

  private Sql name(BackendColumn selected) {
    return name(selected.slot());
  }

  private Sql name(int index) {
    Slot slot = slots.get(index);
    return Sql.of(
        slot.referenced()
            ? semantics.grammar().quote(requireNonNull(slot.alias()))
            : Names.column(index + 1));
  }

  private Sql derived(List<Sql> further, String limit) {
    List<Sql> columns =
        IntStream.range(0, slots.size())
            .mapToObj(i -> Sql.words(texts.get(i), "AS", name(i)))
            .toList();
    return Sql.concat("(", Sql.words(select(columns, false, further), limit), ") dormer");
  }

  private Sql select(List<Sql> columns, boolean outermost, List<Sql> further) {
    List<String> modifiers = new ArrayList<>(hints.modifiers());
    modifiers.removeIf(
        modifier ->
            Select.Hints.OUTERMOST.contains(modifier)
                || modifier.equals(Select.Hints.COUNT_FOUND_ROWS));
    List<Sql> conditions =
        Stream.of(List.of(clauses.where()), rowConditions, further)
            .flatMap(List::stream)
            .filter(sql -> !sql.text().isEmpty())
            .toList();
    return Sql.words(
        "SELECT",
        hints(outermost),
        String.join(" ", modifiers),
        list(columns),
        clauses.from(),
        where(conditions),
        clauses.grouping());
  }

  private static Sql where(List<Sql> conditions) {
    if (conditions.size() <= 1) {
      return conditions.isEmpty() ? Sql.of("") : Sql.words("WHERE", conditions.get(0));
    }
    return Sql.concat("WHERE (", Sql.join(") AND (", conditions), ")");
  }

  /** Optimizer hints go to both levels: the backend ignores those that do not apply. */
  private String hints(boolean outermost) {
    Stream<String> modifiers =
        hints.modifiers().stream()
            .filter(word -> outermost && Select.Hints.OUTERMOST.contains(word));
    return hints.optimizer() + modifiers.collect(joining(" "));
  }

  private static Sql list(List<Sql> columns) {
    return columns.isEmpty() ? Sql.of("1") : Sql.join(", ", columns);
  }
}
