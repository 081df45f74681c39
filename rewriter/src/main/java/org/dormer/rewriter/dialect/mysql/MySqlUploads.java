package org.dormer.rewriter.dialect.mysql;

import java.util.List;
import java.util.Optional;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.dialect.TableWriter;
import org.dormer.rewriter.dialect.UploadRules;
import org.dormer.rewriter.expression.BackendCall;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.Output;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.jspecify.annotations.Nullable;

/** How terms and rows are uploaded to MySQL. */
final class MySqlUploads implements UploadRules {
  private final SessionVariables variables;
  private final Collations collations;
  private final OperandForms forms;
  private final LossyOperands lossy;
  private final ExactValues exact;

  MySqlUploads(
      SessionVariables variables, Collations collations, MySqlScalars scalars, ExactValues exact) {
    this.exact = exact;
    this.forms = new OperandForms(variables, scalars);
    this.lossy = new LossyOperands(scalars);
    this.variables = variables;
    this.collations = collations;
  }

  @Override
  public Operand operand(List<Expr> path, Scope scope) {
    Operand operand =
        DeferredExpressions.operand(path, scope).orElseGet(() -> forms.of(path, scope));
    Term term = operand.term();
    boolean textOfJson = term.type().name() == SqlType.JSON && readsOnlyText(path);
    return new Operand(
        textOfJson ? exact.textOfJson(term) : exact.of(term, scope), operand.reference());
  }

  @Override
  public boolean needsTable(List<Expr> path, Scope scope) {
    return lossy.needsTable(path, scope);
  }

  @Override
  public boolean keepsNull(List<Expr> path) {
    return LossyOperands.keepsNull(path);
  }

  @Override
  public boolean isComputedFirst(List<Expr> path, Scope scope) {
    return lossy.isComputedFirst(path, scope);
  }

  @Override
  public Operand pulledOperand(List<Expr> path, Scope scope) {
    return DeferredExpressions.operand(path, scope)
        .orElseGet(() -> UploadRules.super.pulledOperand(path, scope));
  }

  /** Whether the expression around some JSON cannot tell the types of its scalars. */
  private static boolean readsOnlyText(List<Expr> path) {
    for (int i = path.size() - 2; i >= 0; i--) {
      Expr reader = path.get(i);
      String name = reader.name();
      if (name.equals("->>")
          || MySqlFunctions.BLIND_TO_JSON_TYPES.contains(name)
          || MySqlFunctions.TEXTUAL.contains(name)
          || (name.equals("CAST") && MySqlJson.castsTo(reader, "CHAR"))) {
        return true;
      } else if (reader.form() != Expr.Form.PARENTHESES
          && !name.equals("->")
          && !name.equals("JSON_EXTRACT")) {
        return false;
      }
    }
    return false;
  }

  @Override
  public Term compared(Term column) {
    DataType type = column.type();
    return type.name() == SqlType.FLOAT && type.scale() == DataType.FLOATING
        ? LocalCall.of(column, MySqlTypes.DOUBLE, values -> values)
        : column;
  }

  @Override
  public Term sent(Term column, Scope scope) {
    return exact.of(column, scope);
  }

  @Override
  public BackendCall corrected(BackendCall described, Expr expr, Scope scope) {
    return ReportedTypes.corrected(described, expr, scope);
  }

  @Override
  public Term evaluatedOnce(BackendCall term, Scope scope) {
    return exact.evaluatedOnce(term, scope);
  }

  @Override
  public Optional<TableWriter.Temporary> copy(String name, Sql query) {
    return Optional.of(InlineTable.temporary(name, query, Sql.of(name)));
  }

  @Override
  public String result(String name, Term column, Scope scope) {
    return name;
  }

  @Override
  public TableWriter writer(List<? extends Term> columns, Scope scope) {
    return new InlineTable(
        columns.stream().map(exact::original).toList(),
        columns.stream().map(column -> inline(column, scope)).toList(),
        variables.maxPacket());
  }

  private InlineColumn inline(Term sent, Scope scope) {
    Term term = exact.original(sent);
    return InlineColumn.of(term, sent != term, variables, () -> collations.of(term, scope));
  }

  @Override
  public Sql outerValue(Sql value, Output origin, Expr column, @Nullable Expr parent) {
    return value;
  }

  @Override
  public Sql identical(Sql one, Sql other, DataType type) {
    Sql equal = Sql.concat(one, " <=> ", other);
    return type.encoding() == Encoding.TEXT
        ? Sql.concat(equal, " AND CAST(", one, " AS BINARY) <=> CAST(", other, " AS BINARY)")
        : equal;
  }
}
