package org.dormer.rewriter.bind;

import static java.util.stream.Collectors.toCollection;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Semantics.DialectTrait;
import org.dormer.rewriter.relation.QueryBlock;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;
import org.dormer.rewriter.syntax.From;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.Select;
import org.dormer.rewriter.syntax.Select.Result;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.Token;
import org.jspecify.annotations.Nullable;

/** Fits a block's clauses to a select list in which its results have moved or are missing. */
final class BlockText {
  private final Select select;
  private final Results results;
  private final SelectListSplitter splitter;
  private final Context context;
  private final List<QueryBlock.Slot> slots = new ArrayList<>();

  BlockText(Select select, Results results, SelectListSplitter splitter, Context context) {
    this.select = select;
    this.results = results;
    this.splitter = splitter;
    this.context = context;
    splitter.slots().forEach(expr -> slots.add(new QueryBlock.Slot(expr, null, false)));
    Set<String> untaken = possibleAliases();
    for (Result result : results.all()) {
      String alias = result.alias() != null ? result.alias() : settlingName(result.expr());
      if (alias != null && !result.expr().hasWindow()) {
        slots.set(
            splitter.slot(result.expr()).orElseThrow(),
            new QueryBlock.Slot(result.expr(), alias, untaken.remove(context.fold(alias))));
      }
    }
  }

  /**
   * The name of a result {@code t.a}, if GROUP BY may need it to tell which table's {@code a} it
   * means.
   */
  private @Nullable String settlingName(Expr result) {
    boolean settles =
        result.form() == Form.NAME
            && !result.isSimpleName()
            && context.has(DialectTrait.ORDERS_BY_LABELS)
            && Stream.concat(select.groups().stream(), Expr.conjuncts(select.having()).stream())
                .flatMap(Expr::parts)
                .anyMatch(name -> name.isSimpleName() && name.name().equals(result.name()))
            && select.tables().orElse(null) instanceof From.Join;
    return settles ? result.span().lastName() : null;
  }

  List<QueryBlock.Slot> slots() {
    return slots;
  }

  /** The clauses, with further columns in GROUP BY. */
  QueryBlock.Clauses clauses(List<Sql> dependents) {

    boolean grouped =
        !select.groupBy().isEmpty() || splitter.slots().stream().anyMatch(this::mayAggregate);
    return new QueryBlock.Clauses(
        // The block writes its own WHERE, and so misses what was put before the user's.
        select.from().isEmpty()
                && !select.where().isEmpty()
                && context.has(DialectTrait.MYSQL_5_SYNTAX)
            ? Sql.of("FROM DUAL")
            : select.from().sql(),
        select.where().skip(1).sql(),
        Sql.words(
            groupBy(dependents),
            select.hasBareHaving() ? "" : context.semantics().having(select),
            mustNotSortGroups() ? "ORDER BY NULL" : ""),
        grouped
            || !select.having().isEmpty()
            || slots.stream().anyMatch(QueryBlock.Slot::referenced),
        context.semantics().isVolatile(select.from()),
        slot -> grouped ? isGroupColumn(slot) : !select.from().isEmpty(),
        select.hasWindows() && !grouped ? plainTables() : null);
  }

  private @Nullable From plainTables() {
    Span source =
        new Span(
            select.span().tokens(),
            select.from().from(),
            Math.max(select.from().to(), select.where().to()));
    return select.from().subqueries().isEmpty()
            && !source.tokens().substitutions().anyWithin(source)
            && context.callsOnlyKnownFunctions(source)
            && !source.mentions("LIMIT")
        ? BlockBinder.attempt(select::tables).flatMap(tables -> tables).orElse(null)
        : null;
  }

  Sql groupBy(List<Sql> dependents) {
    List<Sql> positions = select.groupPositions().stream().map(this::renumber).toList();
    Sql written = select.groupBy().replace(select.groupPositions(), positions);
    return dependents.isEmpty()
        ? written
        : Sql.concat(
            written, select.groupBy().isEmpty() ? "GROUP BY " : ", ", Sql.join(", ", dependents));
  }

  /** MySQL 5 sorts groups unless it is told not to. MySQL 8 leaves them as they come. */
  private boolean mustNotSortGroups() {
    Span groupBy = select.groupBy();
    return context.has(DialectTrait.GROUPS_WITHOUT_SORTING)
        && !groupBy.isEmpty()
        && !select.hasRollup()
        && groupBy.stream().noneMatch(token -> token.is("ASC") || token.is("DESC"));
  }

  private boolean isGroupColumn(Expr slot) {
    return slot.form() == Form.NAME
        && !select.hasRollup()
        && select.groups().stream()
            .map(results::grouping)
            .anyMatch(
                group ->
                    SelectListSplitter.identity(group.bare())
                        .equals(SelectListSplitter.identity(slot)));
  }

  /** The folded names that stand where a result's alias could be meant. */
  private Set<String> possibleAliases() {
    return Stream.concat(
            Stream.of(select.from(), select.where(), select.groupBy(), select.having()),
            splitter.slots().stream()
                .flatMap(Expr::parts)
                .filter(part -> part.form() == Form.OPAQUE)
                .map(Expr::span))
        .flatMap(Span::stream)
        .filter(Token::isName)
        .map(Token::folded)
        .collect(toCollection(HashSet::new));
  }

  /**
   * A function that Dormer does not know may be an aggregate too, and so may a subquery hold one.
   */
  private boolean mayAggregate(Expr slot) {
    return slot.parts()
        .anyMatch(
            part ->
                part.form() == Form.AGGREGATE
                    || (part.form() == Form.OPAQUE && !part.name().equals(Expr.PHRASE))
                    || (part.form() == Form.FUNCTION
                        && !context.semantics().isPure(part.name())
                        && !context.semantics().isStable(part.name())));
  }

  private Sql renumber(Span position) {
    Expr result = results.at(Expr.parse(position), "GROUP BY").map(Result::expr).orElse(null);
    if (result == null) {
      return position.sql();
    }
    if (result.hasWindow()) {
      throw position.error(
          Problem.GROUP_BY_WINDOW,
          "Cannot group by `" + result + "`, which holds a window function");
    }
    return Sql.of(Integer.toString(splitter.slot(result).orElseThrow() + 1));
  }
}
