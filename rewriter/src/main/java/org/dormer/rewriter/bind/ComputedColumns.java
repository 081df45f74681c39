package org.dormer.rewriter.bind;

import static java.util.stream.Collectors.joining;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dormer.evaluator.column.Kind;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.HandBackRules.Affinities;
import org.dormer.rewriter.relation.Boundary;
import org.dormer.rewriter.relation.Relation;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;
import org.dormer.rewriter.syntax.From;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.Select;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.Token;
import org.dormer.rewriter.term.Local;
import org.dormer.rewriter.term.Term;

/**
 * The computed columns of the relations that one block reads, on old SQLite.
 *
 * <p>A computed number becomes text when it is compared with a TEXT column. Old releases forget
 * that once they have stored it in a derived table, so the table is written as one that they merge
 * into the block, with an expression for the column. They make no index on an expression, so this
 * is done only for the columns that may meet TEXT.
 */
final class ComputedColumns {
  private static final Set<String> COMPARING = Grammar.words("= == <> != < <= > >= IS IN BETWEEN");
  private static final Set<Kind> NUMBERS = EnumSet.of(Kind.INTEGER, Kind.REAL);

  private final Select select;
  private final From from;
  private final Environment outer;
  private final Affinities affinities;
  private final Context context;

  private ComputedColumns(
      Select select, From from, Environment outer, Affinities affinities, Context context) {
    this.select = select;
    this.from = from;
    this.outer = outer;
    this.affinities = affinities;
    this.context = context;
  }

  /** For a block that has tables. Empty on a backend that needs none of this. */
  static Optional<ComputedColumns> of(Select select, Environment outer, Context context) {
    return context
        .semantics()
        .handBack()
        .addedAffinities()
        .map(
            added ->
                new ComputedColumns(select, select.tables().orElseThrow(), outer, added, context));
  }

  /** Replaces the stored table that stands for a relation, if that will not do. */
  void expose(From.Leaf leaf, Relation relation) {
    List<String> labels = relation.labels();
    Predicate<String> used = QueryBinder.usedColumns(leaf, from, select.span(), select.hasStar());
    List<String> exposed =
        IntStream.range(0, labels.size())
            .filter(i -> used.test(labels.get(i)) && mayMeetText(leaf, labels.get(i)))
            .filter(i -> isComputed(relation, i))
            .mapToObj(labels::get)
            .toList();
    if (exposed.isEmpty()) {
      return;
    }
    boolean merges =
        !(passesAllOn() && follows("IN"))
            && (!from.isNullExtended(leaf) || (select.groupBy().isEmpty() && !select.isOneGroup()));
    Sql query =
        context.inline(
            relation,
            used,
            exposed::contains,
            (label, column) ->
                merges || !exposed.contains(label) ? column : withoutNumbers(column, leaf, label));
    QueryBinder.substitute(leaf.span(), Sql.concat("(", query, ") ", leaf.name().text()));
  }

  /** Writes as expressions the results that merely pass on a computed column of a relation. */
  void exposeResults(From.Leaf leaf, Relation relation) {
    if (!outer.nested()) {
      return;
    }
    List<String> labels = relation.labels();
    for (Select.Item item : select.items()) {
      if (item instanceof Select.Result result) {
        IntStream.range(0, labels.size())
            .filter(
                i ->
                    sides(result.expr())
                        .anyMatch(side -> names(side, leaf, context.fold(labels.get(i)))))
            .filter(i -> isComputed(relation, i))
            .findFirst()
            .ifPresent(i -> exposeResult(result, labels.get(i)));
      } else if (item instanceof Select.Star star && from.equals(leaf) && !follows("EXISTS")) {
        String columns =
            IntStream.range(0, labels.size())
                .mapToObj(
                    i ->
                        (isComputed(relation, i) ? "+%1$s AS %1$s" : "%s")
                            .formatted(context.quote(labels.get(i))))
                .collect(joining(", "));
        replaceInList(star.span(), columns);
      }
    }
  }

  private void exposeResult(Select.Result result, String label) {
    Span expr = result.expr().span();
    replaceInList(
        expr,
        "+(" + expr.text() + ")" + (result.alias() == null ? " AS " + context.quote(label) : ""));
  }

  /** The next token goes along, so that an item keeps its own text if the block is pulled. */
  private static void replaceInList(Span item, String text) {
    Span next = item.tokens().at(item.to());
    QueryBinder.substitute(
        new Span(item.tokens(), item.from(), next.to()), Sql.words(text, next.text()));
  }

  private boolean isComputed(Relation relation, int column) {
    return affinities.isComputed(Boundary.of(relation).column(column), context.columnless());
  }

  private static Term withoutNumbers(Term column, From.Leaf leaf, String label) {
    RowWise.Unary refuse =
        (values, row, result) -> {
          throw leaf.span()
              .error(
                  Problem.UNSUPPORTED,
                  "In this join, this release of SQLite would not compare the numbers in `"
                      + label
                      + "` with text as later ones do",
                  "Put + before the column where it is compared or selected, or CAST it.");
        };
    return Local.of(column, column.type(), values -> RowWise.converting(values, NUMBERS, refuse));
  }

  /** It may in a condition that only the backend can read. */
  private boolean mayMeetText(From.Leaf leaf, String label) {
    return BlockBinder.attempt(() -> seemsToMeetText(leaf, label)).orElse(true);
  }

  private boolean seemsToMeetText(From.Leaf leaf, String label) {
    String folded = context.fold(label);
    return passesAllOn()
        || expressions()
            .filter(part -> part.form() == Form.OPAQUE || part.form() == Form.TABLE)
            .anyMatch(subquery -> readsBare(subquery.span(), folded))
        || (from.joins().anyMatch(join -> join.merges(folded)) && isText(context.name(label), leaf))
        || expressions()
            .filter(ComputedColumns::compares)
            .map(
                comparison ->
                    comparison.operands().stream().flatMap(ComputedColumns::sides).toList())
            .anyMatch(
                sides ->
                    sides.stream().anyMatch(side -> names(side, leaf, folded))
                        && sides.stream()
                            .anyMatch(side -> !names(side, leaf, folded) && isText(side, leaf)));
  }

  /** Whether a star in a join gives the columns to a query around, which may compare them. */
  private boolean passesAllOn() {
    return outer.nested() && select.hasStar() && from instanceof From.Join && !follows("EXISTS");
  }

  private boolean follows(String keyword) {
    Span span = select.span();
    return span.from() > 1 && span.tokens().get(span.from() - 2).is(keyword);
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

  private Stream<Expr> expressions() {
    Stream<Span> conditions =
        Stream.concat(Stream.of(select.where(), select.having()), from.joins().map(From.Join::on));
    return Stream.of(
            select.expressions(),
            select.groups().stream(),
            conditions.flatMap(clause -> Expr.conjuncts(clause).stream()))
        .flatMap(expressions -> expressions)
        .flatMap(Expr::parts);
  }

  private static boolean compares(Expr expr) {
    return expr.form() == Form.SIMPLE_CASE
        || (expr.form() == Form.OPERATOR
            && Stream.of(expr.name().split(" ", -1)).anyMatch(COMPARING::contains));
  }

  /** The values within an operand that keep their affinity. */
  private static Stream<Expr> sides(Expr operand) {
    return switch (operand.form()) {
      case PARENTHESES, ROW, COLLATE -> operand.operands().stream().flatMap(ComputedColumns::sides);
      default -> Stream.of(operand);
    };
  }

  private boolean names(Expr expr, From.Leaf leaf, String folded) {
    return expr.form() == Form.NAME
        && expr.name().equals(folded)
        && (expr.isSimpleName() || qualifies(leaf, expr));
  }

  private static boolean qualifies(From.Leaf leaf, Expr name) {
    return !leaf.name().isEmpty() && leaf.name().last().folded().equals(name.qualifier());
  }

  /** What cannot be looked up among the other tables, or those of the block around, may be. */
  private boolean isText(Expr side, From.Leaf reader) {
    if (side.form() != Form.NAME) {
      return side.form() == Form.OPAQUE
          || side.form() == Form.TABLE
          || (side.name().equals("CAST") && affinities.isText(side, context.columnless()));
    }
    Stream<From.Leaf> around =
        Stream.ofNullable(outer.around()).flatMap(frame -> frame.tables().leaves());
    Select.Hints hints = select.hints().onlyLeading();
    return Stream.concat(from.leaves(), around)
        .filter(leaf -> side.isSimpleName() ? !leaf.equals(reader) : qualifies(leaf, side))
        .map(
            leaf ->
                new BackendTables(
                    hints, leaf.span().sql(), leaf.span(), Sql.of(""), false, context))
        .flatMap(table -> table.find(side).stream())
        .map(column -> column.origins().get(0))
        .findFirst()
        .map(column -> affinities.isText(column.expr(), column.scope()))
        .orElse(!context.isConstant(side));
  }
}
