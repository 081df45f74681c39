package org.dormer.rewriter.relation;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.expression.BackendCall;
import org.dormer.rewriter.expression.BackendColumn;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.From;
import org.dormer.rewriter.syntax.Select;
import org.jspecify.annotations.Nullable;

/** A query block that the backend runs, as the binder adds expressions to its select list. */
public final class QueryBlock implements BackendColumn.Owner {
  /**
   * What follows the select list.
   *
   * @param from with its keyword, as is {@code grouping}
   * @param where the bare condition, or nothing
   * @param rigid whether these depend on the select list, so that every slot must stay in it
   * @param drawsRandomly whether a column of the tables may differ each time it is read
   * @param filtersRows whether a condition on a slot can be tested before any grouping
   * @param tables null unless they are plain tables, of which WHERE always keeps the same rows
   */
  public record Clauses(
      Sql from,
      Sql where,
      Sql grouping,
      boolean rigid,
      boolean drawsRandomly,
      Predicate<Expr> filtersRows,
      @Nullable From tables) {}

  /**
   * An expression of the select list.
   *
   * @param referenced whether the user's text may refer to the alias
   */
  public record Slot(Expr expr, @Nullable String alias, boolean referenced) {}

  private final Clauses clauses;
  private final Semantics semantics;
  private BackendQuery query;

  public QueryBlock(Select.Hints hints, Clauses clauses, Semantics semantics) {
    this.clauses = clauses;
    this.semantics = semantics;
    this.query = BackendQuery.of(hints, clauses, semantics);
  }

  /** The block as it stands. */
  public BackendQuery query() {
    return query;
  }

  /** Has the backend resolve more slots, check the user's rights, and report labels and types. */
  public List<BackendColumn> add(List<Slot> more, Backend backend) {
    List<Column> described =
        backend.describe(query.describing(more.stream().map(this::aliased).toList()));
    List<BackendColumn> terms = new ArrayList<>();
    List<BackendQuery.Item> items = new ArrayList<>(query.items());
    for (Slot slot : more) {
      Column column = described.get(terms.size());
      terms.add(new BackendColumn(this, slot.expr(), items.size(), column));
      items.add(item(slot, semantics.selectable(slot.expr(), column.type())));
    }
    query = query.withItems(items);
    terms.replaceAll(term -> asStored(term, backend));
    return terms;
  }

  private Sql aliased(Slot slot) {
    Sql text = semantics.selectable(slot.expr());
    return slot.alias() == null
        ? text
        : Sql.words(text, "AS", semantics.grammar().quote(slot.alias()));
  }

  private BackendQuery.Item item(Slot slot, Sql text) {
    return new BackendQuery.Item(slot, text, semantics.isVolatile(slot.expr().span()));
  }

  private BackendColumn asStored(BackendColumn term, Backend backend) {
    Column reported = term.column();
    BackendQuery.Item item = query.items().get(term.slot());
    Sql sum = Sql.concat("(", item.text(), ") + 0");
    Supplier<DataType> stored = () -> backend.describe(prototype(List.of(term))).get(0).type();
    Supplier<DataType> summed =
        () -> backend.describe(query.describing(List.of(sum))).get(0).type();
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
        List<BackendQuery.Item> items = new ArrayList<>(query.items());
        items.set(term.slot(), item(item.slot(), sum));
        query = query.withItems(items);
      } else {
        query = query.stored();
      }
    }
    Column.Origin origin = type.encoding() == reported.type().encoding() ? reported.origin() : null;
    return new BackendColumn(
        this, term.expr(), term.slot(), new Column(reported.label(), type, origin));
  }

  /** Adds to WHERE. */
  public void restrict(Sql condition) {
    query = query.where(condition);
  }

  @Override
  public Term beforeStoring(BackendCall form) {
    if (query.drawsRandomly()) {
      return form;
    }
    Expr expr = ((BackendColumn) form.inputs().get(0)).expr();
    List<BackendQuery.Item> items = new ArrayList<>(query.items());
    items.add(item(new Slot(expr, null, false), query.text(form)));
    query = query.withItems(items);
    return new BackendColumn(
        this, expr, items.size() - 1, new Column(form.toString(), form.type(), null));
  }

  @Override
  public Sql prototype(List<? extends Term> terms) {
    return query.prototype(terms).fill(Sql.Placeholder::shape);
  }

  @Override
  public Sql mergeable(BackendColumn term) {
    return query.mergeable(term).fill(Sql.Placeholder::shape);
  }

  @Override
  public Optional<Sql> values(BackendColumn term) {
    Sql values = query.distinctValues(term);
    return query.drawsRandomly()
            || values.placeholders().stream().anyMatch(InlinedRows.class::isInstance)
        ? Optional.empty()
        : Optional.of(values.fill(Sql.Placeholder::shape));
  }
}
