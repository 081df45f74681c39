package org.dormer.rewriter.bind;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.relation.Relation;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.From;
import org.dormer.rewriter.syntax.Select;

/** Traces the results of a block that are plain columns of the relations in its FROM clause. */
record DerivedColumns(
    Select select, List<Select.Result> results, Map<From.Leaf, Relation> relations) {
  /**
   * The block's columns with their {@link Column#derived}, given how the backend describes them.
   */
  List<Column> trace(List<Column> columns, IntFunction<Column> described) {
    if (relations.isEmpty() || columns.size() != results.size()) {
      return columns;
    }
    From tables = select.tables().orElseThrow();
    return IntStream.range(0, columns.size())
        .mapToObj(
            i -> {
              Column column = columns.get(i);
              return find(results.get(i).expr().bare(), tables)
                  .map(inner -> traced(column, inner, described.apply(i)))
                  .orElse(column);
            })
        .toList();
  }

  /** Rows that went back to the backend may have lost a type, such as TINYINT(1) or TIMESTAMP. */
  private static Column traced(Column column, Column inner, Column described) {
    DataType type = column.type();
    DataType declared = inner.type();
    Column.Derived ends = new Column.Derived(described.origin(), inner.base());
    boolean lost =
        declared.name() != type.name()
            && declared.encoding() == type.encoding()
            && declared.scale() == type.scale();
    return lost
        ? new Column(column.label(), declared.withNullable(type.nullable()), inner.origin(), ends)
        : new Column(column.label(), type, column.origin(), ends);
  }

  private Optional<Column> find(Expr name, From tables) {
    if (name.form() != Expr.Form.NAME) {
      return Optional.empty();
    } else if (tables instanceof From.Join join) {
      return name.isSimpleName() && join.merges(name.name())
          ? find(name, join.kind() == From.Kind.RIGHT ? join.right() : join.left())
          : find(name, join.left()).or(() -> find(name, join.right()));
    }
    From.Leaf leaf = (From.Leaf) tables;
    return Optional.ofNullable(relations.get(leaf)).stream()
        .filter(relation -> name.isSimpleName() || leaf.isCalled(name.qualifier()))
        .flatMap(relation -> relation.columns().stream())
        .filter(column -> leaf.span().tokens().grammar().fold(column.label()).equals(name.name()))
        .findFirst();
  }
}
