package org.dormer.rewriter.plan;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.operator.Project;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.evaluator.sort.SortKey;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.expression.Binding;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.Order;
import org.dormer.rewriter.expression.Term;

/** The columns of a stream of rows, and the way to compute local terms from them. */
final class Layout implements Binding {
  private final List<Term> columns;
  private final Run run;
  private final Map<Term, Integer> positions = new HashMap<>();
  private final Map<Term, Scalar> scalars = new HashMap<>();

  Layout(List<Term> columns, Run run) {
    this.columns = columns;
    this.run = run;
    for (int i = 0; i < columns.size(); i++) {
      positions.putIfAbsent(columns.get(i), i);
    }
  }

  /**
   * The columns that some terms are computed from: the terms themselves where they are available or
   * not local, and otherwise those of their inputs.
   */
  static List<Term> sources(Collection<? extends Term> terms, Collection<Term> available) {
    Set<Term> sources = new LinkedHashSet<>();
    Set<Term> seen = new HashSet<>();
    Set<Term> ready = new HashSet<>(available);
    terms.forEach(term -> addSources(term, ready, seen, sources));
    return List.copyOf(sources);
  }

  private static void addSources(
      Term term, Set<Term> available, Set<Term> seen, Set<Term> sources) {
    if (!(term instanceof LocalCall) || available.contains(term)) {
      sources.add(term);
    } else if (seen.add(term)) {
      term.inputs().forEach(input -> addSources(input, available, seen, sources));
    }
  }

  static List<Term> union(Collection<? extends Term> first, Collection<? extends Term> second) {
    Set<Term> all = new LinkedHashSet<>(first);
    all.addAll(second);
    return List.copyOf(all);
  }

  int index(Term column) {
    return positions.getOrDefault(column, -1);
  }

  List<Integer> indexes(List<Term> terms) {
    return terms.stream().map(this::index).toList();
  }

  List<SortKey> sortKeys(List<Order> orders) {
    return orders.stream()
        .map(order -> new SortKey(index(order.key()), order.descending(), order.nullsFirst()))
        .toList();
  }

  @Override
  public Scalar scalar(Term term) {
    Scalar scalar = scalars.get(term);
    if (scalar == null) {
      scalar = index(term) >= 0 ? Scalar.column(index(term)) : ((LocalCall) term).bind(this);
      scalars.put(term, scalar);
    }
    return scalar;
  }

  @Override
  public Backend backend() {
    return run.backend();
  }

  /** Rows of this layout as rows of another. */
  Rows project(Rows rows, List<Term> wanted) {
    return wanted.equals(columns)
        ? rows
        : new Project(rows, wanted.stream().map(this::scalar).toList());
  }
}
