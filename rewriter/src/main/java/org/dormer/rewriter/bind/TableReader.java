package org.dormer.rewriter.bind;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.dormer.rewriter.dialect.Conditions;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.expression.Condition;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.relation.Boundary;
import org.dormer.rewriter.relation.RowSource;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;
import org.dormer.rewriter.syntax.From;
import org.dormer.rewriter.syntax.Select;
import org.dormer.rewriter.syntax.Span;
import org.jspecify.annotations.Nullable;

/**
 * The clauses that read a relation, in a block or a write that stays text. Only the columns and the
 * rows that they may need are sent to the backend.
 *
 * @param leaf where the relation stands in {@code from}
 * @param text all that may name its columns
 * @param everyColumn whether a star reads them all
 * @param environment what is around the block
 */
record TableReader(
    From.Leaf leaf,
    From from,
    Span text,
    Span where,
    boolean everyColumn,
    Environment environment) {
  static TableReader of(From.Leaf leaf, From from, Select select, Environment environment) {
    return new TableReader(
        leaf, from, select.span(), select.where(), select.hasStar(), environment);
  }

  /** The same clauses, as they read another of their tables. */
  TableReader beside(From.Leaf other) {
    return new TableReader(other, from, text, where, everyColumn, environment);
  }

  boolean isBackendTable() {
    return !leaf.derived()
        && environment.table(leaf).isEmpty()
        && !text.tokens().substitutions().anyWithin(leaf.span());
  }

  /** Tells by its label whether a column may be read. */
  boolean uses(String label) {
    // Only the backend knows which spellings of other letters name the same column.
    return everyColumn
        || from.joins().anyMatch(From.Join::natural)
        || !US_ASCII.newEncoder().canEncode(label)
        || text.before(leaf.span()).mentions(label)
        || text.after(leaf.span()).mentions(label);
  }

  /** The relation's rows, less some that the backend would drop. It still tests every condition. */
  RowSource rows(Boundary boundary, Context context) {
    Source.Subquery table = new Source.Subquery(leaf, boundary);
    Function<Expr, Optional<? extends Term>> columns =
        name -> mayHave(name, context) ? table.find(name) : Optional.empty();
    Scope scope = new Compiler(context, Compiler.namesOnly(columns));
    ConditionBinder binder = new ConditionBinder(columns, scope, context);
    Stream<Condition> own =
        conjunctsOn(name -> columns.apply(name).isPresent(), context).stream()
            .map(conjunct -> binder.bind(conjunct, localTest(conjunct, scope, context)));
    Stream<Condition> matched =
        conjuncts(context).stream().flatMap(new SemiJoins(this, columns, context)::impliedBy);
    return boundary.scan().where(Stream.concat(own, matched).toList());
  }

  /** Whether a name means the table's column, if the table has such a column. */
  boolean mayHave(Expr name, Context context) {
    if (name.form() != Form.NAME
        || from.joins()
            .anyMatch(
                join -> join.on().contains(name.span()) && !join.span().contains(leaf.span()))) {
      return false;
    }
    return name.isSimpleName()
        ? from.joins().noneMatch(join -> join.merges(name.name()))
        : from.leaves()
            .filter(table -> qualifies(table, name, context))
            .toList()
            .equals(List.of(leaf));
  }

  /** Where letter case counts, another spelling means a table of a block around. */
  private static boolean qualifies(From.Leaf table, Expr name, Context context) {
    Span qualifier = name.span().tokens().at(name.span().to() - 3);
    return table.isCalled(name.qualifier())
        && (!context.has(Semantics.DialectTrait.CASE_SENSITIVE_TABLES)
            || table.name().isEmpty()
            || table.name().lastName().equals(qualifier.lastName()));
  }

  /** The conjuncts that a row must meet, and that read nothing but some of its columns. */
  List<Expr> conjunctsOn(Predicate<Expr> isOwn, Context context) {
    return conjuncts(context).stream()
        .filter(
            conjunct -> conjunct.span().subqueries().isEmpty() && context.isDeterministic(conjunct))
        .filter(
            conjunct -> {
              List<Expr> names = conjunct.parts().filter(context::isColumn).toList();
              return !names.isEmpty()
                  && names.stream().allMatch(name -> !context.isReplaced(name) && isOwn.test(name));
            })
        .toList();
  }

  /** The conjuncts that a row must meet to have any effect. */
  private List<Expr> conjuncts(Context context) {
    List<Expr> conjuncts = new ArrayList<>(conjuncts(where, from, context));
    for (From.Join join : from.joins().toList()) {
      // An outer join keeps the rows of one side whatever ON says.
      List<From> filtered =
          switch (join.kind()) {
            case INNER -> List.of(join.left(), join.right());
            case LEFT -> List.of(join.right());
            case RIGHT -> List.of(join.left());
            case OTHER -> List.of();
          };
      filtered.stream()
          .filter(side -> side.span().contains(leaf.span()))
          .forEach(side -> conjuncts.addAll(conjuncts(join.on(), side, context)));
    }
    return conjuncts;
  }

  /** Of a clause that tests the rows of some tables. NULLs may take the place of a dropped row. */
  private List<Expr> conjuncts(Span clause, From tables, Context context) {
    if (context.semantics().isVolatile(clause)) {
      return List.of();
    }
    return BlockBinder.attempt(() -> Expr.conjuncts(clause)).orElse(List.of()).stream()
        .filter(conjunct -> !tables.isNullExtended(leaf) || rejectsNull(conjunct, context))
        .toList();
  }

  private static boolean rejectsNull(Expr conjunct, Context context) {
    return conjunct.isComparison()
        && !conjunct.name().equals("<=>")
        && context.isColumn(conjunct.operand(0).bare());
  }

  /** Null unless Dormer can test it by itself, and cannot fail in that. */
  private static @Nullable Term localTest(Expr conjunct, Scope scope, Context context) {
    return Conditions.onlyCompare(
            conjunct,
            side ->
                side.operands().isEmpty() && (context.isColumn(side) || context.isConstant(side)))
        ? BlockBinder.attempt(() -> context.semantics().scalars().compile(conjunct, scope))
            .flatMap(test -> test)
            .filter(test -> !test.needsUpload())
            .orElse(null)
        : null;
  }
}
