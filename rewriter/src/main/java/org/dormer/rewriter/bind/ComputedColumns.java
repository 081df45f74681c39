package org.dormer.rewriter.bind;

import static java.util.stream.Collectors.joining;

import java.util.EnumSet;
import java.util.List;
import java.util.Map;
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
import org.dormer.rewriter.syntax.From;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.Select;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.term.Local;
import org.dormer.rewriter.term.NotLocal;
import org.dormer.rewriter.term.Term;

/**
 * The computed columns of the relations that one block reads, on old SQLite.
 *
 * <p>A computed number becomes text when it is compared with a TEXT column. Old releases forget
 * that once they have stored it in a derived table, so the table is written as one that they merge
 * into the block, with an expression for the column. They make no index on an expression, so this
 * is done only for the columns that may meet TEXT. Where they would not merge the table, the names
 * of the column get a unary plus instead.
 */
final class ComputedColumns {
  private static final Set<Kind> NUMBERS = EnumSet.of(Kind.INTEGER, Kind.REAL);

  private final Select select;
  private final From from;
  private final Map<From.Leaf, Relation> relations;
  private final Environment outer;
  private final Affinities affinities;
  private final Context context;

  private ComputedColumns(
      Select select,
      Map<From.Leaf, Relation> relations,
      Environment outer,
      Affinities affinities,
      Context context) {
    this.select = select;
    this.from = select.tables().orElseThrow();
    this.relations = relations;
    this.outer = outer;
    this.affinities = affinities;
    this.context = context;
  }

  /** Empty if the block reads no relation, or the backend needs none of this. */
  static Optional<ComputedColumns> of(
      Select select, Map<From.Leaf, Relation> relations, Environment outer, Context context) {
    return context
        .semantics()
        .handBack()
        .addedAffinities()
        .filter(added -> !relations.isEmpty())
        .map(added -> new ComputedColumns(select, relations, outer, added, context));
  }

  /** Makes the block's own comparisons right. */
  void expose() {
    from.leaves().forEach(leaf -> relation(leaf).ifPresent(relation -> expose(leaf, relation)));
  }

  private void expose(From.Leaf leaf, Relation relation) {
    Predicate<String> used = QueryBinder.usedColumns(leaf, from, select.span(), select.hasStar());
    boolean merges = merges(leaf);
    List<String> exposed =
        computed(leaf, column -> used.test(column.label()) && mayMeetText(column))
            .filter(column -> merges || !markNames(column))
            .map(ColumnReaders::label)
            .toList();
    if (exposed.isEmpty()) {
      return;
    }
    Sql query =
        context.inline(
            relation,
            used,
            exposed::contains,
            (label, column) ->
                merges || !exposed.contains(label) ? column : withoutNumbers(column, leaf, label));
    QueryBinder.substitute(leaf.span(), Sql.concat("(", query, ") ", leaf.alias()));
  }

  /** A grouped outer join is never merged, and IN chooses its affinity before the merging. */
  private boolean merges(From.Leaf leaf) {
    return !(starsInJoin(leaf).findAny().isPresent() && follows("IN"))
        && (!from.isNullExtended(leaf) || (select.groupBy().isEmpty() && !select.isOneGroup()));
  }

  /** It may in a condition that only the backend can read. */
  private boolean mayMeetText(ColumnReaders column) {
    return starsInJoin(column.leaf()).findAny().isPresent()
        || BlockBinder.attempt(column::mayMeetText).orElse(true);
  }

  /** Puts a plus before the column wherever it may meet TEXT, and tells whether that could be. */
  private boolean markNames(ColumnReaders column) {
    Optional<List<Expr>> names =
        BlockBinder.attempt(
            () -> {
              NotLocal.unless(
                  starsInJoin(column.leaf()).allMatch(star -> listed(star).isPresent()));
              return column.names();
            });
    names.ifPresent(all -> all.forEach(name -> context.restate(name, "+" + name.span().text())));
    return names.isPresent();
  }

  /** Writes as expressions the results that merely pass on a computed column. */
  void exposeResults() {
    if (!outer.nested()) {
      return;
    }
    for (Select.Item item : select.items()) {
      if (item instanceof Select.Result result) {
        passedOnBy(result.expr()).ifPresent(label -> exposeResult(result, label));
      } else if (item instanceof Select.Star star && mustList(star)) {
        listed(star).ifPresent(columns -> replaceInList(star.span(), exposeAll(columns)));
      }
    }
  }

  private void exposeResult(Select.Result result, String label) {
    Span expr = result.expr().span();
    replaceInList(
        expr,
        "+(" + expr.text() + ")" + (result.alias() == null ? " AS " + context.quote(label) : ""));
  }

  private boolean mustList(Select.Star star) {
    return from instanceof From.Leaf
        ? !follows("EXISTS")
        : relations.keySet().stream()
            .anyMatch(leaf -> !merges(leaf) && starsInJoin(leaf).anyMatch(star::equals));
  }

  /** The columns of a star. Empty if only the backend knows them, and cannot be asked. */
  private Optional<List<Expr>> listed(Select.Star star) {
    return from.leaves()
        .filter(leaf -> from.equals(leaf) || qualifies(leaf, star))
        .flatMap(leaf -> relation(leaf).stream())
        .findFirst()
        .map(
            relation ->
                relation.labels().stream()
                    .map(label -> star.qualifier().text() + context.quote(label))
                    .map(name -> Expr.parse(name, context.semantics().grammar()))
                    .toList())
        .or(
            () ->
                BlockBinder.attempt(
                    () ->
                        new FromColumns(select, context.semantics(), context.backend())
                            .expand(star)));
  }

  private String exposeAll(List<Expr> columns) {
    return columns.stream()
        .map(
            column ->
                passedOnBy(column)
                    .map(label -> "+" + column.span().text() + " AS " + context.quote(label))
                    .orElse(column.span().text()))
        .collect(joining(", "));
  }

  /** The next token goes along, so that an item keeps its own text if the block is pulled. */
  private static void replaceInList(Span item, String text) {
    Span next = item.tokens().at(item.to());
    QueryBinder.substitute(
        new Span(item.tokens(), item.from(), next.to()), Sql.words(text, next.text()));
  }

  /** The label of the computed column that an expression merely passes on. */
  private Optional<String> passedOnBy(Expr expr) {
    return from.leaves()
        .flatMap(leaf -> computed(leaf, column -> column.isPassedOnBy(expr)))
        .map(ColumnReaders::label)
        .findFirst();
  }

  /** The computed ones among some columns of a table. To tell one may take a query. */
  private Stream<ColumnReaders> computed(From.Leaf leaf, Predicate<ColumnReaders> wanted) {
    return relation(leaf).stream()
        .flatMap(
            relation ->
                IntStream.range(0, relation.labels().size())
                    .filter(i -> wanted.test(readers(leaf, relation, i)) && isComputed(relation, i))
                    .mapToObj(i -> readers(leaf, relation, i)));
  }

  private ColumnReaders readers(From.Leaf leaf, Relation relation, int column) {
    String label = relation.columns().get(column).label();
    return new ColumnReaders(leaf, label, select, from, outer, affinities, context);
  }

  private boolean isComputed(Relation relation, int column) {
    return affinities.isComputed(Boundary.of(relation).column(column), context.columnless());
  }

  private Optional<Relation> relation(From.Leaf leaf) {
    return Optional.ofNullable(relations.get(leaf));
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
                  "Join with ON, and put + before the column where it is compared or selected.");
        };
    return Local.of(column, column.type(), values -> RowWise.converting(values, NUMBERS, refuse));
  }

  /** The stars that give a joined table's columns to a query around, which may compare them. */
  private Stream<Select.Star> starsInJoin(From.Leaf leaf) {
    boolean passedOn = outer.nested() && from instanceof From.Join && !follows("EXISTS");
    return select.items().stream()
        .filter(item -> passedOn && item instanceof Select.Star)
        .map(Select.Star.class::cast)
        .filter(star -> star.qualifier().isEmpty() || qualifies(leaf, star));
  }

  private static boolean qualifies(From.Leaf leaf, Select.Star star) {
    Span qualifier = star.qualifier();
    return !qualifier.isEmpty()
        && leaf.isCalled(qualifier.tokens().get(qualifier.to() - 2).folded());
  }

  private boolean follows(String keyword) {
    Span span = select.span();
    return span.from() > 1 && span.tokens().get(span.from() - 2).is(keyword);
  }
}
