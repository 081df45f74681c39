package org.dormer.rewriter.plan;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelVisitor;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.type.SqlTypeName;
import org.dormer.evaluator.column.Rows;
import org.dormer.rewriter.dialect.Names;
import org.dormer.rewriter.expression.Term;

/** A node of a plan. */
abstract class Step extends AbstractRelNode {
  private final List<RelNode> inputs;
  private final List<Term> terms;

  Step(RelOptCluster cluster, List<? extends RelNode> inputs, List<Term> terms) {
    super(cluster, cluster.traitSet());
    this.inputs = new ArrayList<>(inputs);
    this.terms = terms;
  }

  /**
   * Rows with exactly these columns. Each step asks its inputs only for what it needs, so no column
   * travels further than it must. Nothing is read before the first row is asked for, and a step may
   * be opened many times.
   */
  abstract Rows open(List<Term> wanted, Run run);

  /** The same step over other inputs. */
  abstract Step over(List<RelNode> others);

  /** What EXPLAIN shows after the step's name. */
  abstract String details();

  /** The terms that this step can give as columns. */
  final List<Term> terms() {
    return terms;
  }

  final Step source(int index) {
    return of(inputs.get(index));
  }

  /** While rules are applied, a step's inputs are wrapped. */
  static Step of(RelNode node) {
    return (Step) node.stripped();
  }

  @Override
  public final List<RelNode> getInputs() {
    return inputs;
  }

  @Override
  public final void replaceInput(int index, RelNode input) {
    inputs.set(index, input);
    recomputeDigest();
  }

  @Override
  public final void childrenAccept(RelVisitor visitor) {
    for (int i = 0; i < inputs.size(); i++) {
      visitor.visit(inputs.get(i), i, this);
    }
  }

  @Override
  public final RelNode copy(RelTraitSet traits, List<RelNode> others) {
    return over(others);
  }

  @Override
  public String getRelTypeName() {
    return getClass().getSimpleName().replace("Step", "");
  }

  /** Two steps can be described alike and still differ, so Calcite is told their ids. */
  @Override
  public final RelWriter explainTerms(RelWriter writer) {
    inputs.forEach(input -> writer.input("input", input));
    return writer.item("id", getId());
  }

  /** Terms carry the names and types, so for Calcite all columns are ANY. */
  @Override
  protected final RelDataType deriveRowType() {
    RelDataTypeFactory factory = getCluster().getTypeFactory();
    return factory.createStructType(
        Collections.nCopies(terms.size(), factory.createSqlType(SqlTypeName.ANY)),
        IntStream.range(0, terms.size()).mapToObj(Names::column).toList());
  }

  static String list(List<?> items) {
    return items.stream().map(Object::toString).collect(joining(", "));
  }
}
