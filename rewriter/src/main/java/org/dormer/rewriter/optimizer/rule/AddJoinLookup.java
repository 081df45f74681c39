package org.dormer.rewriter.optimizer.rule;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.expression.Condition;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.plan.BackendQueryNode;
import org.dormer.rewriter.plan.FilterNode;
import org.dormer.rewriter.plan.JoinNode;
import org.dormer.rewriter.plan.LimitNode;
import org.dormer.rewriter.plan.PartitionedNode;
import org.dormer.rewriter.plan.PlanContext;
import org.dormer.rewriter.plan.PlanNode;
import org.dormer.rewriter.plan.ProjectNode;
import org.dormer.rewriter.plan.RemoteProjectNode;
import org.dormer.rewriter.relation.CorrelatedRows;
import org.dormer.rewriter.relation.KeyList;

/**
 * Reads one side of a join first, and pulls only those rows of the other that have one of its keys.
 * If there turn out to be too many keys, the list is left out. Like the loops of any engine, the
 * order of reading decides the order of the rows, which a join leaves open.
 *
 * <pre>
 * Join(c.id = p)                 Join(c.id = p)
 *   Pull(customers c)     =>       Pull(customers c)
 *   Window(p; a)                   Window(p; a)
 *     Pull(…)                        Pull(… WHERE p IN (values of c.id))
 * </pre>
 */
public final class AddJoinLookup extends Rule<JoinNode> {
  public AddJoinLookup() {
    super(JoinNode.class);
  }

  @Override
  Optional<PlanNode> rewrite(JoinNode join) {
    if (!join.lookups().isEmpty()) {
      return Optional.empty();
    }
    int first = likelySmaller(join);
    return lookUpFrom(first, join).or(() -> lookUpFrom(1 - first, join));
  }

  private static Optional<PlanNode> lookUpFrom(int side, JoinNode join) {
    JoinNode narrowed = join;
    for (JoinNode.Match match : join.matches()) {
      if (join.sideOf(match.values()) == side) {
        narrowed = lookUp(narrowed, match).orElse(narrowed);
      }
    }
    return narrowed.lookups().isEmpty() ? Optional.empty() : Optional.of(narrowed);
  }

  private static Optional<JoinNode> lookUp(JoinNode join, JoinNode.Match match) {
    PlanContext context = PlanContext.of(join);
    List<Term> values = List.of(match.terms().values());
    CorrelatedRows provided = new CorrelatedRows(values);
    Function<List<Sql>, Sql> listed =
        column -> {
          KeyList list =
              new KeyList(provided, context.semantics().uploads().writer(values, context.scope()));
          return Sql.words(column.get(0), Sql.of(list));
        };
    Condition.BackendTest test =
        new Condition.BackendTest(listed, Condition.Placement.ANYWHERE, () -> true);
    Pushdown.Target pull =
        (node, fields) ->
            node instanceof BackendQueryNode query ? query.where(fields, test) : Optional.empty();
    int side = join.sideOf(match.column());
    List<Integer> column = List.of(join.inSide(match.column()));
    PlanNode first = join.input(1 - side);
    // To read a whole table first pays only if that spares a window some partitions.
    if (!join.isOuter()
        && isTable(first)
        && !isNarrowed(first)
        && !crossesWindow(join.input(side), column)) {
      return Optional.empty();
    }
    return Pushdown.push(join.input(side), column, pull)
        .map(
            result ->
                (JoinNode)
                    join.with(new JoinNode.Lookup(match.values(), provided))
                        .withInput(side, result.node()));
  }

  private static boolean crossesWindow(PlanNode node, List<Integer> fields) {
    return Pushdown.sources(node, fields).stream()
        .anyMatch(
            source ->
                node instanceof PartitionedNode
                    || crossesWindow(node.input(source.input()), source.fields()));
  }

  /**
   * A table is usually smaller than the input of a window that is partitioned by its key, unless
   * only the window's side has been narrowed.
   */
  private static int likelySmaller(JoinNode join) {
    boolean left = isNarrowed(join.input(0));
    return (left != isNarrowed(join.input(1)) ? left : !isTable(join.input(1))) ? 0 : 1;
  }

  private static boolean isNarrowed(PlanNode node) {
    if (node instanceof BackendQueryNode pull) {
      return pull.query().isFiltered();
    } else if (node instanceof JoinNode join) {
      return isNarrowed(join.input(0)) || (!join.isOuter() && isNarrowed(join.input(1)));
    }
    return node instanceof LimitNode
        || (!node.getInputs().isEmpty()
            && node.getInputs().stream().allMatch(input -> isNarrowed(PlanNode.of(input))));
  }

  private static boolean isTable(PlanNode node) {
    boolean rowWise =
        node instanceof ProjectNode
            || node instanceof FilterNode
            || node instanceof RemoteProjectNode;
    return rowWise ? isTable(node.input()) : node instanceof BackendQueryNode;
  }
}
