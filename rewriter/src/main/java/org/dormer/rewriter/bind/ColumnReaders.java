package org.dormer.rewriter.bind;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.UploadRules.Affinities;
import org.dormer.rewriter.expression.NotLocal;
import org.dormer.rewriter.expression.Output;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;
import org.dormer.rewriter.syntax.From;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Select;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.Token;

/**
 * The places where a block may compare one column of its tables with a TEXT column.
 *
 * @param leaf the table that has the column
 * @param outer what is around the block
 */
record ColumnReaders(
    From.Leaf leaf,
    String label,
    Select select,
    From from,
    Environment outer,
    Affinities affinities,
    Context context) {
  private static final Set<String> COMPARING = Grammar.words("= == <> != < <= > >= IS IN BETWEEN");
  private static final Set<String> BEFORE_TABLE = Grammar.words("FROM JOIN , AS");

  boolean mayMeetText() {
    return subqueriesWith(context.fold(label)).findAny().isPresent()
        || joinsText()
        || inBlock().findAny().isPresent();
  }

  /** The names of the column in those places. Throws {@link NotLocal} if one has none to change. */
  List<Expr> names() {
    NotLocal.unless(!joinsText());
    return Stream.concat(inBlock(), subqueriesWith(context.fold(label)).flatMap(this::inSubquery))
        .toList();
  }

  /** Whether an expression is the column, with its affinity. */
  boolean isPassedOnBy(Expr expr) {
    return sides(expr).anyMatch(this::isColumn);
  }

  /** A comparison may name the column, or the alias of a result that passes it on. */
  private Stream<Expr> inBlock() {
    Stream<Expr> aliased =
        select
            .results()
            .filter(result -> isPassedOnBy(result.expr()) && aliasMayMeetText(result))
            .flatMap(result -> sides(result.expr()));
    return Stream.concat(besideText(this::isColumn), aliased);
  }

  private boolean aliasMayMeetText(Select.Result result) {
    return Stream.ofNullable(result.alias())
        .map(context::fold)
        .flatMap(
            alias ->
                Stream.concat(
                    subqueriesWith(alias),
                    besideText(side -> side.isSimpleName() && side.name().equals(alias))))
        .findAny()
        .isPresent();
  }

  private Stream<Expr> besideText(Predicate<Expr> wanted) {
    return expressions()
        .filter(ColumnReaders::compares)
        .map(comparison -> comparison.operands().stream().flatMap(ColumnReaders::sides).toList())
        .filter(sides -> sides.stream().anyMatch(wanted))
        .filter(sides -> sides.stream().filter(wanted.negate()).anyMatch(this::mayBeText))
        .flatMap(sides -> sides.stream().filter(wanted));
  }

  private Stream<Span> subqueriesWith(String folded) {
    return expressions()
        .filter(part -> part.form() == Form.OPAQUE || part.form() == Form.TABLE)
        .map(Expr::span)
        .filter(subquery -> readsBare(subquery, folded));
  }

  /** Whether a text has the name anywhere but beside a plus. */
  private static boolean readsBare(Span text, String folded) {
    List<Token> tokens = text.stream().toList();
    return IntStream.range(1, tokens.size() - 1)
        .filter(i -> tokens.get(i).isName() && tokens.get(i).folded().equals(folded))
        .anyMatch(
            i ->
                !tokens.get(i + 1).is("+")
                    && !tokens.get(tokens.get(i - 1).is(".") ? i - 3 : i - 1).is("+"));
  }

  /** The names within VALUES are not found, and one that labels a table's column must stay. */
  private Stream<Expr> inSubquery(Span text) {
    NotLocal.unless(!text.mentions("VALUES"));
    List<OuterReferences.Reference> references =
        text.subqueries().stream()
            .flatMap(query -> new OuterReferences(outer, context).find(query, from).stream())
            .toList();
    NotLocal.unless(
        references.stream()
            .filter(reference -> reference.parent() == null && isColumn(reference.expr()))
            .noneMatch(reference -> isInTable(reference.expr().span(), text)));
    return references.stream()
        .flatMap(reference -> reference.expr().parts())
        .filter(this::isColumn);
  }

  private static boolean isInTable(Span name, Span text) {
    return text.subqueries().stream()
        .filter(query -> query.contains(name))
        .anyMatch(
            query ->
                (query.from() - 2 >= text.from()
                        && text.tokens().get(query.from() - 2).isAny(BEFORE_TABLE))
                    || isInTable(name, query));
  }

  /** Whether USING or NATURAL may compare the column with TEXT. */
  private boolean joinsText() {
    return isMerged()
        && from.leaves()
            .filter(other -> !other.equals(leaf))
            .anyMatch(
                other ->
                    find(other, context.name(label))
                        .map(this::isText)
                        .orElseGet(() -> !canBeDescribed(other)));
  }

  private boolean isMerged() {
    return from.joins().anyMatch(join -> join.merges(context.fold(label)));
  }

  private boolean canBeDescribed(From.Leaf table) {
    return find(table, Expr.parse("1", context.semantics().grammar())).isPresent();
  }

  private Stream<Expr> expressions() {
    Stream<Span> conditions =
        Stream.concat(Stream.of(select.where(), select.having()), from.joins().map(From.Join::on));
    return Stream.of(
            select.expressions(),
            select.groups().stream(),
            select.windows().values().stream().flatMap(window -> window.inputs().stream()),
            conditions.flatMap(clause -> Expr.conjuncts(clause).stream()))
        .flatMap(expressions -> expressions)
        .flatMap(Expr::parts)
        .flatMap(part -> Stream.concat(Stream.of(part), overParts(part)));
  }

  private static Stream<Expr> overParts(Expr call) {
    return call.form() == Form.WINDOW
        ? Stream.concat(call.over().window().inputs().stream(), call.over().inputs().stream())
            .flatMap(Expr::parts)
        : Stream.empty();
  }

  private static boolean compares(Expr expr) {
    return expr.form() == Form.SIMPLE_CASE
        || (expr.form() == Form.OPERATOR
            && Stream.of(expr.name().split(" ", -1)).anyMatch(COMPARING::contains));
  }

  /** The values within an operand that keep their affinity. */
  private static Stream<Expr> sides(Expr operand) {
    return switch (operand.form()) {
      case PARENTHESES, ROW, COLLATE -> operand.operands().stream().flatMap(ColumnReaders::sides);
      default -> Stream.of(operand);
    };
  }

  /** Of the columns that a join has merged, a simple name means the first. */
  private boolean isColumn(Expr expr) {
    if (expr.form() != Form.NAME || !expr.name().equals(context.fold(label))) {
      return false;
    } else if (!expr.isSimpleName()) {
      return qualifies(leaf, expr);
    }
    return !isMerged()
        || from.leaves()
            .takeWhile(other -> !other.equals(leaf))
            .noneMatch(other -> find(other, context.name(label)).isPresent());
  }

  private static boolean qualifies(From.Leaf table, Expr name) {
    return table.isCalled(name.qualifier());
  }

  /** What cannot be looked up among the other tables, or those of the block around, may be. */
  private boolean mayBeText(Expr side) {
    if (side.form() != Form.NAME) {
      return side.form() == Form.OPAQUE
          || side.form() == Form.TABLE
          || (side.name().equals("CAST") && affinities.isText(side, context.columnless()));
    }
    Stream<From.Leaf> around =
        Stream.ofNullable(outer.around()).flatMap(frame -> frame.tables().leaves());
    return Stream.concat(from.leaves(), around)
        .filter(table -> side.isSimpleName() ? !table.equals(leaf) : qualifies(table, side))
        .flatMap(table -> find(table, side).stream())
        .findFirst()
        .map(this::isText)
        .orElse(!context.isConstant(side));
  }

  private boolean isText(Output column) {
    return affinities.isText(column.expr(), column.scope());
  }

  private Optional<Output> find(From.Leaf table, Expr name) {
    return new BackendTables(
            select.hints().onlyLeading(),
            table.span().sql(),
            table.span(),
            Sql.of(""),
            false,
            context)
        .find(name)
        .map(column -> column.origins().get(0));
  }
}
