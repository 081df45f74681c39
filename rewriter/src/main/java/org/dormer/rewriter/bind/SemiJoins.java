package org.dormer.rewriter.bind;

import com.google.common.base.Suppliers;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.RelationRules;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.expression.Condition;
import org.dormer.rewriter.expression.NotLocal;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;
import org.dormer.rewriter.syntax.Select;
import org.dormer.rewriter.syntax.Span;

/**
 * Finds that only those rows of a relation have an effect which match a row of a filtered table, in
 * the same FROM clause or in that of the block around.
 *
 * <pre>
 * customers c JOIN (…) r ON r.customer = c.id WHERE c.city = 12
 *   implies r.customer IN (SELECT c.id FROM customers c WHERE c.city = 12)
 * </pre>
 *
 * @param columns finds a name among those of the relation
 */
record SemiJoins(
    TableReader reader, Function<Expr, Optional<? extends Term>> columns, Context context) {
  /** What follows from a conjunct that each row must meet. */
  Stream<Condition> impliedBy(Expr conjunct) {
    if (!context.has(Semantics.DialectTrait.RUNS_SEMI_JOINS)
        || conjunct.form() != Form.OPERATOR
        || !conjunct.name().equals("=")
        || !conjunct.operands().stream()
            .allMatch(side -> context.isColumn(side) && !context.isReplaced(side))) {
      return Stream.empty();
    }
    boolean ownFirst = columns.apply(conjunct.operand(0)).isPresent();
    Expr other = conjunct.operand(ownFirst ? 1 : 0);
    return columns.apply(conjunct.operand(ownFirst ? 0 : 1)).stream()
        .flatMap(
            column -> tablesFor(other).map(table -> condition(conjunct, column, other, table)));
  }

  /** The tables of the backend that may have a column. */
  private Stream<TableReader> tablesFor(Expr name) {
    Environment.Frame around = reader.environment().around();
    boolean isOuter =
        around != null
            && !name.isSimpleName()
            && !around.assignments().readsNewValue(name)
            && reader.from().leaves().noneMatch(leaf -> leaf.isCalled(name.qualifier()));
    Stream<TableReader> tables =
        around != null && isOuter
            ? around
                .tables()
                .leaves()
                .map(
                    leaf ->
                        new TableReader(
                            leaf,
                            around.tables(),
                            around.from(),
                            around.where(),
                            false,
                            reader.environment()))
            : reader.from().leaves().map(reader::beside);
    return tables.filter(table -> table.isBackendTable() && table.mayHave(name, context));
  }

  /** The backend is asked about the table only if a rule has use for the condition. */
  private Condition condition(Expr equality, Term column, Expr other, TableReader table) {
    Supplier<Optional<Sql>> values =
        Suppliers.memoize(() -> BlockBinder.attempt(() -> values(equality, column, other, table)));
    return new Condition(
        equality.toString(),
        null,
        List.of(column),
        new Condition.BackendTest(
            reference -> Sql.concat(reference.get(0), " IN (", values.get().orElseThrow(), ")"),
            Condition.Placement.ANYWHERE,
            () -> values.get().isPresent()),
        List.of());
  }

  /** Throws {@link NotLocal} if the table is not filtered, or IN would compare in another way. */
  private Sql values(Expr equality, Term column, Expr other, TableReader table) {
    Span text = table.leaf().span();
    BackendTables rows =
        new BackendTables(
            Select.Hints.of(Sql.of("")), text.sql(), text, Sql.of(""), false, context);
    List<Sql> filters =
        table
            .conjunctsOn(
                name -> table.mayHave(name, context) && rows.find(name).isPresent(), context)
            .stream()
            .map(filter -> Sql.concat("(", filter.sql(), ")"))
            .toList();
    NotLocal.unless(!filters.isEmpty());
    Scope both =
        new Compiler(
            context,
            Compiler.namesOnly(name -> name == other ? rows.find(name) : Optional.of(column)));
    RelationRules.Equality sides =
        context
            .semantics()
            .relations()
            .equality(equality.operand(0), equality.operand(1), both)
            .orElseThrow(NotLocal::new);
    NotLocal.unless(other == equality.operand(1) ? sides.leftListed() : sides.rightListed());
    Sql select = Sql.words("SELECT", other.sql(), "FROM", text.sql(), "WHERE");
    Sql values = Sql.words(select, Sql.join(" AND ", filters));
    // MySQL refuses this for a table that it cannot open twice, as two such conditions would.
    context.describe(Sql.concat(select, " ", other.sql(), " IN (", values, ")"));
    return values;
  }
}
