package org.dormer.rewriter.dialect.mysql;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.dormer.evaluator.column.Batch;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Names;
import org.dormer.rewriter.dialect.Probes;
import org.dormer.rewriter.expression.BackendColumn;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.Output;
import org.dormer.rewriter.expression.OverCall;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.SubqueryColumn;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.syntax.Expr;
import org.jspecify.annotations.Nullable;

/** Asks the server how the text of a term compares. */
final class Collations {
  /**
   * @param coercibility 0 for COLLATE, 2 for a column, more for what gives way to a column
   * @param padding the weight of a space; empty if trailing spaces count, null if it cannot be told
   */
  record Collation(String name, String charset, int coercibility, @Nullable String padding) {}

  private static final int OF_COLUMN = 2;
  private static final int MAX_WEIGHT_PER_BYTE = 4;
  private static final String PROBE =
      "COLLATION(#), CHARSET(#), COERCIBILITY(#), IFNULL(#, ' ') = '', ";
  private static final String WEIGHTS =
      "HEX(WEIGHT_STRING(IFNULL(#, ' '))), HEX(WEIGHT_STRING(IFNULL(#, '  ')))";

  /** Two weights that tell nothing about padding. */
  private static final String NO_WEIGHTS = "'00', '00'";

  private final SessionVariables variables;
  private final Backend backend;
  private final Map<Term, Collation> known = new HashMap<>();
  private final Map<Collation, Optional<AsciiCollation>> tables = new HashMap<>();

  Collations(SessionVariables variables, Backend backend) {
    this.variables = variables;
    this.backend = backend;
  }

  Collation of(Term term, Scope scope) {
    if (term instanceof OverCall windowed) {
      return of(windowed.source().orElseThrow(), scope);
    } else if (term instanceof SubqueryColumn passed) {
      Output origin = passed.origins().get(0);
      return of(origin.term(), origin.scope());
    } else if (term instanceof LocalCall local
        && local.model().orElse(null) instanceof OverCall model) {
      return of(model, scope);
    } else if (term instanceof LocalCall local && local.model().isEmpty()) {
      // This is a constant, which has the connection's collation.
      return new Collation(variables.collation(), variables.collation().split("_", 2)[0], 4, null);
    }
    return known.computeIfAbsent(term, unknown -> learn(term, scope.prototype(term)));
  }

  /** How some texts compare with one another where they are ASCII, if Dormer can tell. */
  Optional<AsciiCollation> ascii(List<Term> texts, Scope scope) {
    List<Collation> all = texts.stream().map(text -> of(text, scope)).toList();
    int firmest = all.stream().mapToInt(Collation::coercibility).min().orElseThrow();
    List<Collation> rivals = all.stream().filter(each -> each.coercibility() == firmest).toList();
    if (!variables.server().hasWeightString()
        || rivals.stream().map(Collation::name).distinct().count() > 1) {
      return Optional.empty();
    }
    return rivals.stream()
        .filter(each -> each.padding() != null)
        .findFirst()
        .flatMap(
            winner ->
                tables.computeIfAbsent(
                    winner, unknown -> AsciiCollation.learn(winner, backend.implied())));
  }

  /** The longest text, in bytes of UTF-8, of which the server's ORDER BY is sure to read all. */
  long sortedBytes() {
    return variables.maxSortLength() / MAX_WEIGHT_PER_BYTE;
  }

  /** Unless results are converted, the description of a column has shown its collation already. */
  private Collation learn(Term term, Sql prototype) {
    if (variables.resultsCharset().isEmpty()
        && term instanceof BackendColumn selected
        && selected.expr().form() == Expr.Form.NAME) {
      Collation collation = probe(prototype, backend.implied());
      if (collation.coercibility() == OF_COLUMN) {
        return collation;
      }
    }
    boolean followsFromInputs =
        term instanceof LocalCall
            && prototype.arguments().stream().noneMatch(Sql.Parameter.class::isInstance);
    return probe(prototype, followsFromInputs ? backend.implied() : backend);
  }

  /** The outer join yields one NULL of the right collation, and names each table only once. */
  private Collation probe(Sql prototype, Backend asked) {
    DataType text = MySqlTypes.TEXT;
    DataType number = MySqlTypes.SIGNED;
    String results =
        (PROBE + (variables.server().hasWeightString() ? WEIGHTS : NO_WEIGHTS))
            .replace("#", Names.column(1));
    Batch row =
        Probes.row(
            asked,
            Sql.concat(results, " FROM (SELECT 1) one LEFT JOIN (", prototype, ") none ON TRUE"),
            text,
            text,
            number,
            number,
            text,
            text);
    String space = row.column(4).text(0);
    // A collation of several levels lists them one after another, so no one weight pads it.
    String padding = row.column(5).text(0).equals(space + space) ? space : null;
    return new Collation(
        row.column(0).text(0),
        row.column(1).text(0),
        (int) row.column(2).integer(0),
        row.column(3).integer(0) == 0 ? "" : padding);
  }
}
