package org.dormer.rewriter.plan;

import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.type.SqlTypeName;
import org.dormer.rewriter.dialect.Names;
import org.dormer.rewriter.term.Term;

/** Calcite's view of a step's columns. Terms carry the names and types, so all are ANY here. */
final class RowTypes {
  private RowTypes() {}

  static RelDataType of(RelOptCluster cluster, List<Term> terms) {
    RelDataTypeFactory factory = cluster.getTypeFactory();
    return factory.createStructType(
        Collections.nCopies(terms.size(), factory.createSqlType(SqlTypeName.ANY)),
        IntStream.range(0, terms.size()).mapToObj(Names::column).toList());
  }
}
