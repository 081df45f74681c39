package org.dormer.rewriter.relation;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.dialect.RelationRules;
import org.dormer.rewriter.expression.Output;
import org.dormer.rewriter.expression.SubqueryColumn;
import org.dormer.rewriter.expression.Term;

/**
 * The place where a query reads a subquery, or the branches of a set operation. Terms cross it only
 * when they are asked for, so what no one asks for is never computed.
 */
public final class Boundary implements SubqueryColumn.Crossing {
  /** A column that is {@link Term#madeFrom} the changed sources of another. */
  private record Variant(SubqueryColumn column, SubqueryColumn of, UnaryOperator<Term> change) {}

  private final List<Relation> branches;
  private final boolean nullExtended;

  /** For each column that has crossed, the term of each branch. */
  private final Map<Term, List<Term>> sources = new HashMap<>();

  private final Map<Object, SubqueryColumn> crossed = new HashMap<>();
  private final List<Variant> variants = new ArrayList<>();

  /** Whether no further column can cross. */
  private boolean closed;

  /**
   * Makes a boundary.
   *
   * @param nullExtended whether an outer join may fill its columns with NULL
   */
  public Boundary(List<Relation> branches, boolean nullExtended) {
    this.branches = new ArrayList<>(branches);
    this.nullExtended = nullExtended;
  }

  public static Boundary of(Relation subquery) {
    return new Boundary(List.of(subquery), false);
  }

  public List<Relation> branches() {
    return branches;
  }

  public RowSource scan() {
    return new RowSource.Subqueries(this, IntStream.range(0, branches.size()).boxed().toList());
  }

  /** A column of the only subquery. */
  public SubqueryColumn column(int index) {
    Relation subquery = branches.get(0);
    return pass(subquery.columns().get(index).label(), subquery.outputs().get(index));
  }

  /** Any result of the only subquery. */
  public SubqueryColumn pass(String name, Output output) {
    DataType type = output.term().type();
    return crossed.computeIfAbsent(
        output,
        unknown ->
            add(
                new SubqueryColumn(
                    name,
                    nullExtended ? type.withNullable(true) : type,
                    List.of(output),
                    form -> pass(form.toString(), output.with(form)),
                    this),
                List.of(output.term())));
  }

  /** A column of a set operation. */
  public SubqueryColumn unite(String name, RelationRules.United united) {
    List<Output> origins = new ArrayList<>(united.branches());
    Collections.swap(origins, 0, united.model());
    return add(
        new SubqueryColumn(name, united.type(), origins, null, this),
        united.branches().stream().map(Output::term).toList());
  }

  @Override
  public boolean keepsRows() {
    return !nullExtended;
  }

  @Override
  public Optional<Term> changed(SubqueryColumn column, UnaryOperator<Term> change) {
    if (closed) {
      return Optional.empty();
    }
    List<Term> terms = requireNonNull(sources.get(column)).stream().map(change).toList();
    SubqueryColumn variant = add(new SubqueryColumn(column.toString(), column.type()), terms);
    variants.add(new Variant(variant, column, change));
    return Optional.of(variant);
  }

  /** Adds a branch that gives a term for each of these columns. No more can cross afterwards. */
  public void addBranch(Relation branch, List<? extends Term> columns, List<Term> terms) {
    branches.add(branch);
    for (int i = 0; i < terms.size(); i++) {
      requireNonNull(sources.get(columns.get(i))).add(terms.get(i));
    }
    for (Variant variant : variants) {
      Term source = source(variant.of(), branches.size() - 1);
      requireNonNull(sources.get(variant.column())).add(variant.change().apply(source));
    }
    closed = true;
  }

  private SubqueryColumn add(SubqueryColumn column, List<Term> terms) {
    sources.put(column, new ArrayList<>(terms));

    return column;
  }

  public boolean owns(Term column) {
    return sources.containsKey(column);
  }

  public Term source(Term column, int branch) {
    return requireNonNull(sources.get(column)).get(branch);
  }
}
