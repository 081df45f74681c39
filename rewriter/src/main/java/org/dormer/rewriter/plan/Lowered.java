package org.dormer.rewriter.plan;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.dormer.rewriter.dialect.TableWriter;
import org.dormer.rewriter.expression.BackendCall;
import org.dormer.rewriter.expression.BackendSortKey;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.Order;
import org.dormer.rewriter.expression.Term;

/** A node, with the field that holds each term. It adds what more terms need, as late as it can. */
record Lowered(PlanNode node, Map<Term, Integer> fields) {
  /** A node whose fields are these terms. */
  static Lowered of(PlanNode node, List<? extends Term> terms) {
    return new Lowered(node, Map.of()).extended(node, terms);
  }

  /** A node over this one, whose last fields are these terms. */
  Lowered extended(PlanNode above, List<? extends Term> added) {
    if (added.isEmpty()) {
      return new Lowered(above, fields);
    }
    Map<Term, Integer> all = new HashMap<>(fields);
    int field = above.width() - added.size();
    for (Term term : added) {
      all.putIfAbsent(term, field++);
    }
    return new Lowered(above, all);
  }

  Lowered under(PlanNode above) {
    return extended(above, List.of());
  }

  int field(Term term) {
    return requireNonNull(fields.get(term), term::toString);
  }

  List<Integer> fields(List<Term> terms) {
    return terms.stream().map(this::field).toList();
  }

  List<RelFieldCollation> collations(List<Order> order) {
    return order.stream()
        .map(key -> Collations.of(field(key.key()), key.descending(), key.nullsFirst()))
        .toList();
  }

  /** A term that is a field, or that Dormer computes from fields. */
  RexNode rex(Term term) {
    return fields.containsKey(term) ? Rex.field(node, field(term)) : call((LocalCall) term);
  }

  RexCall call(Term term) {
    return Rex.call(term, term.inputs().stream().map(this::rex).toList());
  }

  /** A node whose fields are exactly these terms. */
  PlanNode exactly(List<Term> terms) {
    Lowered ready = withFields(terms);
    return ProjectNode.picking(ready.node, ready.fields(terms));
  }

  /** Adds the nodes, if any, after which these terms are fields. */
  Lowered withFields(List<Term> wanted) {
    Lowered ready = withSources(wanted);
    List<Term> local = ready.missing(wanted);
    if (local.isEmpty()) {
      return ready;
    }
    Stream<RexNode> kept =
        IntStream.range(0, ready.node.width()).mapToObj(field -> Rex.field(ready.node, field));
    return ready.extended(
        ProjectNode.of(ready.node, Stream.concat(kept, local.stream().map(ready::rex)).toList()),
        local);
  }

  /** Adds the nodes after which these terms need nothing more of the backend. */
  Lowered withSources(List<Term> wanted) {
    Lowered ranked = this;
    for (Term source : missingSources(wanted)) {
      if (source instanceof BackendSortKey key && !ranked.fields.containsKey(key)) {
        PlanContext context = PlanContext.of(node);
        Lowered values = ranked.withFields(key.inputs());
        TableWriter writer = context.semantics().uploads().writer(key.inputs(), context.scope());
        ranked =
            values.extended(
                new RemoteRankNode(values.node, values.call(key), writer), List.of(key));
      }
    }
    return ranked.withBackendCalls(ranked.missingSources(wanted));
  }

  private Lowered withBackendCalls(List<Term> calls) {
    if (calls.isEmpty()) {
      return this;
    }
    Lowered ready =
        withFields(
            calls.stream()
                .map(BackendCall.class::cast)
                .flatMap(call -> call.inputs().stream())
                .toList());
    List<Term> left = ready.missing(calls);
    return left.isEmpty()
        ? ready
        : ready.extended(
            new RemoteProjectNode(ready.node, left.stream().map(ready::call).toList()), left);
  }

  private List<Term> missing(List<Term> terms) {
    return terms.stream().distinct().filter(term -> !fields.containsKey(term)).toList();
  }

  /** What some terms are computed from that is neither a field nor Dormer's to compute. */
  List<Term> missingSources(List<Term> terms) {
    return missing(
        Term.sources(terms, term -> term instanceof LocalCall && !fields.containsKey(term)));
  }
}
