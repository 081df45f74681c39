package org.dormer.rewriter.bind;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.dialect.Names;
import org.dormer.rewriter.dialect.RelationRules;
import org.dormer.rewriter.relation.Boundary;
import org.dormer.rewriter.relation.Rel;
import org.dormer.rewriter.relation.Relation;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.From;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.Query;
import org.dormer.rewriter.syntax.Select;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.term.Output;
import org.dormer.rewriter.term.Passed;
import org.dormer.rewriter.term.Ranked;
import org.dormer.rewriter.term.Term;

/** Binds a WITH query that reads itself. */
final class RecursionBinder {
  private final CommonTable table;
  private final QueryBinder binder;
  private final Context context;
  private final Span head;

  RecursionBinder(CommonTable table, QueryBinder binder, Context context) {
    this.table = table;
    this.binder = binder;
    this.context = context;
    this.head = table.definition().head();
  }

  /** Whether a FROM clause of the query names the table. Any other use of it is an error later. */
  boolean isRecursive(Query query) {
    if (table.uses(query.span()) == 0) {
      return false;
    } else if (query instanceof Query.Compound compound) {
      return compound.branches().stream().anyMatch(this::isRecursive);
    } else if (query instanceof Query.Ordered ordered) {
      return isRecursive(ordered.body());
    }
    return ColumnAliases.firstBlock(query).filter(select -> references(select) > 0).isPresent();
  }

  private long references(Select select) {
    return select.tables().stream()
        .flatMap(From::leaves)
        .filter(leaf -> table.environment().table(leaf).orElse(null) == table)
        .count();
  }

  /** For a backend that recurses itself: only the first parts can hold windows. */
  void prepareText(Query query) {
    for (Query branch : compound(query).branches()) {
      if (isRecursive(branch)) {
        checkMember(branch);
        // Locally computed, the recursive part would be cut off from the name that it reads.
        binder.within(ColumnAliases.firstBlock(branch).orElseThrow(), table.environment());
      } else {
        binder.leaveHole(branch, binder.query(branch, table.environment()));
      }
    }
  }

  Relation bind(Query query) {
    Query.Compound compound = compound(query);
    List<Query> branches = compound.branches();
    int firsts = (int) branches.stream().takeWhile(branch -> !isRecursive(branch)).count();
    if (firsts == 0 || !branches.stream().skip(firsts).allMatch(this::isRecursive)) {
      throw head.error(
          Problem.RECURSION_WITHOUT_START,
          "The parts of `" + head.first().text() + "` that do not read it must come first");
    }
    branches.stream()
        .skip(firsts)
        .forEach(member -> Sequences.refuseIn(member.span(), context.semantics()));
    Query start =
        firsts == 1
            ? compound.first()
            : new Query.Compound(
                new Span(
                    head.tokens(), compound.span().from(), branches.get(firsts - 1).span().to()),
                compound.first(),
                compound.others().subList(0, firsts - 1));
    Relation first =
        binder
            .query(start, table.environment())
            .forced()
            .get()
            .renamed(table.definition().columns(), head);

    RelationRules rules = context.semantics().relations();
    Boundary boundary = Boundary.of(first);
    List<Passed> columns = new ArrayList<>();
    for (Output output : first.outputs()) {
      DataType type = rules.recursiveType(output.term().type());
      columns.add(
          boundary.unite(
              first.labels().get(columns.size()),
              new RelationRules.United(type, List.of(output), 0)));
    }
    Rel.Given latest =
        new Rel.Given(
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
      branches.stream().skip(firsts).forEach(member -> addMember(member, boundary, columns));
    } finally {
      table.standFor(null);
    }

    Relation result = SetBinder.over(boundary.scan(), first.labels(), columns, context);
    boolean distinct =
        compound.others().stream().skip(firsts - 1L).anyMatch(branch -> !branch.all());
    List<Term> keys = distinct ? SetBinder.keys(result, context) : List.of();
    if (keys.stream().anyMatch(Ranked.class::isInstance)) {
      throw head.error(
          Problem.UNSUPPORTED,
          "Dormer cannot tell the rows of this recursive UNION apart, since only the backend can compare them",
          "Use UNION ALL.");
    }
    Rel rows =
        new Rel.Recursion(
            head,
            new Rel.Scan(boundary, List.of(0)),
            new Rel.Scan(boundary, IntStream.range(1, boundary.branches().size()).boxed().toList()),
            latest,
            keys);
    Expr limit = query instanceof Query.Ordered ordered ? ordered.tail().limit() : null;
    return shown(result, first)
        .withRows(
            limit == null
                ? rows
                : new Rel.Limit(rows, limit, ((Query.Ordered) query).tail().offset()));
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

  private void addMember(Query branch, Boundary boundary, List<Passed> columns) {
    Select select = checkMember(branch);
    if (!select.groupBy().isEmpty()
        || select.expressions().anyMatch(expr -> expr.contains(Expr.Form.AGGREGATE))) {
      throw select
          .span()
          .error(
              Problem.RECURSION_WITH_AGGREGATE,
              "The recursive part of a WITH query cannot aggregate");
    } else if (select.distinct() || !select.tail().span().isEmpty()) {
      throw select
          .span()
          .error(
              Problem.UNSUPPORTED,
              "The recursive part of a WITH query cannot have DISTINCT, ORDER BY or LIMIT");
    } else if (references(select) > 1
        || select.span().subqueries().stream().anyMatch(this::namesTable)) {
      throw select
          .span()
          .error(
              Problem.RECURSION_MISPLACED,
              "The recursive part of a WITH query may read it only once, and not in a subquery");
    }
    Relation member = binder.query(branch, table.environment()).forced().get();
    SetBinder.checkWidth(member, columns.size(), branch.span());
    RelationRules rules = context.semantics().relations();
    boundary.addBranch(
        member,
        columns,
        IntStream.range(0, columns.size())
            .mapToObj(i -> rules.assign(member.outputs().get(i), columns.get(i).type()))
            .toList());
  }

  private boolean namesTable(Span subquery) {
    return table.uses(subquery) > 0 && isRecursive(Query.parse(subquery));
  }

  private Select checkMember(Query branch) {
    Select select = ColumnAliases.firstBlock(branch).orElseThrow();
    if (select.hasWindows()) {
      throw select
          .span()
          .error(
              Problem.RECURSION_WITH_AGGREGATE,
              "The recursive part of a WITH query cannot have a window function");
    }
    return select;
  }

  private Query.Compound compound(Query query) {
    if (query instanceof Query.Ordered ordered) {
      if (!ordered.tail().orderBy().isEmpty() && !context.backendHasWith()) {
        throw ordered
            .tail()
            .span()
            .error(Problem.UNSUPPORTED, "A recursive WITH query cannot have ORDER BY");
      }
      return compound(ordered.body());
    } else if (query instanceof Query.Compound compound) {
      return compound;
    }
    throw head.error(
        Problem.RECURSION_WITHOUT_UNION,
        "`" + head.first().text() + "` reads itself, so it must be a UNION");
  }
}
