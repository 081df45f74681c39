package org.dormer.rewriter.bind;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Feature;
import org.dormer.rewriter.dialect.Names;
import org.dormer.rewriter.dialect.RelationRules;
import org.dormer.rewriter.expression.BackendSortKey;
import org.dormer.rewriter.expression.Output;
import org.dormer.rewriter.expression.SubqueryColumn;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.relation.Boundary;
import org.dormer.rewriter.relation.CorrelatedRows;
import org.dormer.rewriter.relation.Relation;
import org.dormer.rewriter.relation.RowSource;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.From;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.Query;
import org.dormer.rewriter.syntax.Select;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.StatementException;
import org.jspecify.annotations.Nullable;

/** Binds a WITH query that reads itself. */
final class RecursionBinder {
  /**
   * A branch of the UNION, or the first few.
   *
   * @param distinct whether the UNION before it removes duplicates
   */
  private record Part(Query query, Environment visible, boolean distinct) {}

  private final CommonTable table;
  private final QueryBinder binder;
  private final Context context;
  private final Span head;

  /** The ORDER BY and LIMIT of the whole recursion. */
  private Query.@Nullable Tail tail;

  RecursionBinder(CommonTable table, QueryBinder binder, Context context) {
    this.table = table;
    this.binder = binder;
    this.context = context;
    this.head = table.definition().head();
  }

  /** Whether a FROM clause of the query names the table. Any other use of it is an error later. */
  boolean isRecursive(Query query) {
    return references(query, table.environment()) > 0;
  }

  private long references(Query query, Environment visible) {
    if (table.uses(query.span()) == 0) {
      return 0;
    } else if (query instanceof Query.With with) {
      return references(with.body(), visible.define(with.clause(), with.span(), context));
    } else if (query instanceof Query.Nested nested) {
      return references(nested.inner(), visible);
    } else if (query instanceof Query.Compound compound) {
      return compound.branches().stream().mapToLong(branch -> references(branch, visible)).sum();
    } else if (query instanceof Query.Ordered ordered) {
      return references(ordered.body(), visible);
    }
    return query.firstBlock().flatMap(Select::tables).stream()
        .flatMap(From::leaves)
        .filter(leaf -> visible.table(leaf).orElse(null) == table)
        .count();
  }

  /**
   * Adds the largest parts of a UNION that do not read the table, and the SELECTs that do.
   *
   * @param distinct whether the operator before this query removes duplicates
   */
  private void split(Query query, Environment visible, boolean distinct, List<Part> parts) {
    if (references(query, visible) == 0 || query instanceof Select) {
      parts.add(new Part(query, visible, distinct));
    } else if (query instanceof Query.With with) {
      split(with.body(), binder.define(with.clause(), with.span(), visible), distinct, parts);
    } else if (query instanceof Query.Nested nested) {
      split(nested.inner(), visible, distinct, parts);
    } else if (query instanceof Query.Ordered ordered) {
      if (tail != null || ordered.span().to() < bareEnd()) {
        throw limitedMember(ordered.span());
      }
      tail = ordered.tail();
      binder.subqueries(tail.span(), visible);
      split(ordered.body(), visible, distinct, parts);
    } else if (query instanceof Query.Compound compound) {
      List<Query> branches = compound.branches();
      int firsts =
          (int) branches.stream().takeWhile(branch -> references(branch, visible) == 0).count();
      split(compound.slice(0, Math.max(1, firsts)), visible, distinct, parts);
      for (Query.Branch branch :
          compound.others().subList(Math.max(0, firsts - 1), branches.size() - 1)) {
        if (!branch.operator().equals("UNION")) {
          throw withoutUnion();
        }
        split(branch.query(), visible, !branch.all(), parts);
      }
    }
  }

  /** Where the query ends, but for its closing parentheses. */
  private int bareEnd() {
    return Query.parse(table.definition().body()).bare().span().to();
  }

  /** Empty if the backend recurses itself, which it is left the text for. */
  Optional<Relation> bind(Query query) {
    List<Part> parts = new ArrayList<>();
    split(query, table.environment(), false, parts);
    if (parts.size() == 1) {
      throw withoutUnion();
    }
    Part start = parts.get(0);
    List<Part> members = parts.subList(1, parts.size());
    if (backendRecurses(parts) && prepareText(parts)) {
      return Optional.empty();
    } else if (tail != null && !tail.orderBy().isEmpty()) {
      throw tail.span()
          .error(
              Problem.UNSUPPORTED,
              context.backendHasWith()
                  ? "Dormer does not support ORDER BY in a recursion that this backend cannot run"
                  : "A recursive WITH query cannot have ORDER BY");
    } else if (readsTable(start) || !members.stream().allMatch(this::readsTable)) {
      throw head.error(
          Problem.RECURSION_WITHOUT_START,
          "The parts of `" + head.first().text() + "` that do not read it must come first");
    }
    return Optional.of(bindLocally(start, members));
  }

  /** The SQLite that takes only one recursive part also ignores DISTINCT in any part. */
  private boolean backendRecurses(List<Part> parts) {
    List<Part> members = parts.stream().filter(this::readsTable).toList();
    return context.backendHasWith()
        && (context.backendHas(Feature.SEVERAL_RECURSIVE_PARTS)
            || (members.size() == 1 && !checkMember(members.get(0).query()).distinct()));
  }

  private boolean readsTable(Part part) {
    return references(part.query(), part.visible()) > 0;
  }

  /** False if a subquery's window reads the rows of a round, which only Dormer can give it. */
  private boolean prepareText(List<Part> parts) {
    Span body = table.definition().body();
    Runnable undo = body.tokens().substitutions().savepoint(body);
    try {
      parts.forEach(this::prepareText);
      return true;
    } catch (BackendException unknownTable) {
      // Any other cause shows again.
      undo.run();
      return false;
    }
  }

  /** Only the parts that do not read the table can hold windows. */
  private void prepareText(Part part) {
    if (readsTable(part)) {
      // Locally computed, the recursive part would be cut off from the name that it reads.
      binder.within(checkMember(part.query()), part.visible());
    } else {
      Span span = part.query().span();
      binder.leavePlaceholder(part.query(), binder.query(part.query(), part.visible()));
      if (!context.backendHas(Feature.SEVERAL_RECURSIVE_PARTS) && span.mentions("DISTINCT")) {
        QueryBinder.substitute(span, Sql.concat("SELECT * FROM (", span.sql(), ")"));
      }
    }
  }

  private Relation bindLocally(Part start, List<Part> members) {
    members.forEach(member -> Sequences.refuseIn(member.query().span(), context.semantics()));
    Relation first =
        binder
            .query(start.query(), start.visible())
            .forced()
            .get()
            .renamed(table.definition().columns(), head);

    RelationRules rules = context.semantics().relations();
    Boundary boundary = Boundary.of(first);
    List<SubqueryColumn> columns = new ArrayList<>();
    for (Output output : first.outputs()) {
      DataType type = rules.recursiveType(output.term().type());
      columns.add(
          boundary.unite(
              first.labels().get(columns.size()),
              new RelationRules.United(type, List.of(output), 0)));
    }
    CorrelatedRows latest =
        new CorrelatedRows(
            Stream.concat(columns.stream(), context.sent(columns).stream()).distinct().toList());
    table.standFor(
        context
            .inline(latest, columns)
            .select(
                IntStream.range(0, columns.size())
                    .mapToObj(
                        i -> Names.column(i + 1) + " AS " + context.quote(first.labels().get(i)))
                    .toList()));
    try {
      members.forEach(member -> addMember(member, boundary, columns));
    } finally {
      table.standFor(null);
    }

    Relation result = SetBinder.over(boundary.scan(), first.labels(), columns, context);
    boolean distinct = members.stream().anyMatch(Part::distinct);
    List<Term> keys = distinct ? SetBinder.keys(result, context) : List.of();
    if (keys.stream().anyMatch(BackendSortKey.class::isInstance)) {
      throw head.error(
          Problem.UNSUPPORTED,
          "Dormer cannot tell the rows of this recursive UNION apart, since only the backend can"
              + " compare them",
          "Use UNION ALL.");
    }
    RowSource rows =
        new RowSource.Recursion(
            head,
            new RowSource.Subqueries(boundary, List.of(0)),
            new RowSource.Subqueries(
                boundary, IntStream.range(1, boundary.branches().size()).boxed().toList()),
            latest,
            keys);
    return shown(result, first)
        .withRows(tail == null ? rows : BlockBinder.finish(rows, List.of(), tail));
  }

  private Relation shown(Relation result, Relation first) {
    RelationRules rules = context.semantics().relations();
    List<Column> columns = new ArrayList<>();
    List<Output> outputs = new ArrayList<>();
    for (Output output : result.outputs()) {
      int index = outputs.size();
      Term term = rules.recursiveResult(output.term(), first.outputs().get(index).term().type());
      columns.add(new Column(first.labels().get(index), term.type(), null));
      outputs.add(output.with(term));
    }
    return new Relation(result.rows(), columns, outputs);
  }

  private void addMember(Part part, Boundary boundary, List<SubqueryColumn> columns) {
    Query branch = part.query();
    Select select = checkMember(branch);
    if (!select.groupBy().isEmpty()
        || select.expressions().anyMatch(expr -> expr.contains(Expr.Form.AGGREGATE))) {
      throw select
          .span()
          .error(
              Problem.RECURSION_WITH_AGGREGATE,
              "The recursive part of a WITH query cannot aggregate");
    } else if ((select.distinct() && !context.semantics().relations().recursesRowByRow())
        || !select.tail().span().isEmpty()) {
      throw limitedMember(select.span());
    } else if (references(select, part.visible()) > 1
        || select.span().subqueries().stream()
            .anyMatch(subquery -> namesTable(subquery, part.visible()))) {
      throw select
          .span()
          .error(
              Problem.RECURSION_MISPLACED,
              "The recursive part of a WITH query may read it only once, and not in a subquery");
    }
    Relation member = binder.query(branch, part.visible()).forced().get();
    SetBinder.checkWidth(member, columns.size(), branch.span());
    RelationRules rules = context.semantics().relations();
    boundary.addBranch(
        member,
        columns,
        IntStream.range(0, columns.size())
            .mapToObj(i -> rules.assign(member.outputs().get(i), columns.get(i).type()))
            .toList());
  }

  private boolean namesTable(Span subquery, Environment visible) {
    return table.uses(subquery) > 0 && references(Query.parse(subquery), visible) > 0;
  }

  private Select checkMember(Query branch) {
    Select select = branch.firstBlock().orElseThrow();
    if (select.hasWindows()) {
      throw select
          .span()
          .error(
              Problem.RECURSION_WITH_AGGREGATE,
              "The recursive part of a WITH query cannot have a window function");
    }
    return select;
  }

  private static StatementException limitedMember(Span member) {
    return member.error(
        Problem.UNSUPPORTED,
        "The recursive part of a WITH query cannot have DISTINCT, ORDER BY or LIMIT");
  }

  private StatementException withoutUnion() {
    return head.error(
        Problem.RECURSION_WITHOUT_UNION,
        "`" + head.first().text() + "` reads itself, so it must be a UNION");
  }
}
