package org.dormer.rewriter.bind;

import static java.util.stream.Collectors.joining;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dormer.evaluator.column.Kind;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.UploadRules.Affinities;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.NotLocal;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.relation.Boundary;
import org.dormer.rewriter.relation.Relation;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.From;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.Query;
import org.dormer.rewriter.syntax.Select;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.Token;

/**
 * The computed columns of the subqueries and views that one block reads, on old SQLite.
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
  private final Map<From.Leaf, Optional<Relation>> backendTables = new HashMap<>();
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

  /** Empty if the block reads no table, or the backend needs none of this. */
  static Optional<ComputedColumns> of(
      Select select, Map<From.Leaf, Relation> relations, Environment outer, Context context) {
    return context
        .semantics()
        .uploads()
        .addedAffinities()
        .filter(added -> !select.from().isEmpty())
        .map(added -> new ComputedColumns(select, relations, outer, added, context));
  }

  /** Makes the block's own comparisons right. */
  void expose() {
    from.leaves().forEach(leaf -> relation(leaf).ifPresent(relation -> expose(leaf, relation)));
  }

  private void expose(From.Leaf leaf, Relation relation) {
    TableReader reader = TableReader.of(leaf, from, select, outer);
    boolean merges = merges(leaf);
    List<String> exposed =
        computed(leaf, column -> reader.uses(column.label()) && mayMeetText(column))
            .filter(column -> merges || !markNames(column))
            .map(ColumnReaders::label)
            .toList();
    if (exposed.isEmpty()) {
      return;
    }
    Sql query =
        merges && !relations.containsKey(leaf)
            ? selectFrom(leaf, relation.labels(), exposed)
            : context.inline(
                relation,
                reader::uses,
                boundary -> reader.rows(boundary, context),
                exposed::contains,
                (label, column) ->
                    merges || !exposed.contains(label)
                        ? column
                        : withoutNumbers(column, leaf, label));
    QueryBinder.substitute(leaf.span(), Sql.concat("(", query, ") ", leaf.simpleAlias()));
  }

  private Sql selectFrom(From.Leaf leaf, List<String> labels, List<String> exposed) {
    String columns =
        labels.stream()
            .map(
                label ->
                    (exposed.contains(label) ? "+" : "")
                        + context.quote(label)
                        + " AS "
                        + context.quote(label))
            .collect(joining(", "));
    return Sql.words("SELECT", columns, "FROM", leaf.span().sql());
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
    return from.leaves()
        .filter(leaf -> relation(leaf).isPresent())
        .anyMatch(
            leaf ->
                from.equals(leaf)
                    ? !follows("EXISTS")
                    : !merges(leaf) && starsInJoin(leaf).anyMatch(star::equals));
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
                    .filter(i -> wanted.test(readers(leaf, relation, i)))
                    .filter(i -> isComputedInEachBranch(leaf, i) || isComputed(relation, i))
                    .mapToObj(i -> readers(leaf, relation, i)));
  }

  private ColumnReaders readers(From.Leaf leaf, Relation relation, int column) {
    String label = relation.columns().get(column).label();
    return new ColumnReaders(leaf, label, select, from, outer, affinities, context);
  }

  private boolean isComputed(Relation relation, int column) {
    return affinities.isComputed(Boundary.of(relation).column(column), context.columnless());
  }

  /** The backend cannot be asked about each branch of a compound query that it stores. */
  private boolean isComputedInEachBranch(From.Leaf leaf, int column) {
    Optional<Span> text =
        outer
            .table(leaf)
            .map(table -> table.definition().body())
            .or(() -> Optional.of(leaf.source()).filter(source -> leaf.derived()));
    return !relations.containsKey(leaf)
        && text.flatMap(query -> BlockBinder.attempt(() -> Query.parse(query)))
            .filter(query -> computes(query, column))
            .isPresent();
  }

  private static boolean computes(Query query, int column) {
    Query bare = query.bare();
    if (bare instanceof Query.Ordered ordered) {
      return computes(ordered.body(), column);
    } else if (bare instanceof Query.Compound compound) {
      return compound.branches().stream().allMatch(branch -> computes(branch, column));
    } else if (bare instanceof Select block) {
      return !block.hasStar()
          && block
              .results()
              .skip(column)
              .limit(1)
              .noneMatch(result -> mayHaveAffinity(result.expr()));
    }
    return bare.span().skip(1).stream().noneMatch(Token::isName);
  }

  private static boolean mayHaveAffinity(Expr expr) {
    return switch (expr.bare().form()) {
      case NAME, OPAQUE, COLLATE -> true;
      default -> expr.bare().name().equals("CAST");
    };
  }

  /** Empty for a table that is known to have no computed column. */
  private Optional<Relation> relation(From.Leaf leaf) {
    return Optional.ofNullable(relations.get(leaf))
        .or(() -> backendTables.computeIfAbsent(leaf, this::describe));
  }

  /** A recursion that the backend runs must read itself by its bare name. */
  private Optional<Relation> describe(From.Leaf leaf) {
    Span span = leaf.span();
    if (outer.table(leaf).isPresent() && !span.tokens().substitutions().replaces(span)) {
      return Optional.empty();
    }
    return BlockBinder.attempt(() -> NamedQuery.of(Sql.words("SELECT * FROM", span.sql()), context))
        .filter(table -> table.columns().stream().anyMatch(Column::isExpression))
        .map(table -> BackendTables.wrap(table, span, context));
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
    return LocalCall.of(
        column, column.type(), values -> RowWise.converting(values, NUMBERS, refuse));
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
