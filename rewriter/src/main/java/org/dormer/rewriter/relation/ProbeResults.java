package org.dormer.rewriter.relation;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.dormer.evaluator.column.Rows;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.expression.ValueProbe;

/**
 * What the {@link ValueProbe}s of a query have concluded. The backend computes an operand anew at
 * each mention, and even a column may stand for an expression, as in a view. So an operand that is
 * mentioned often is stored first.
 */
public final class ProbeResults {
  private static final int MAX_EVALUATIONS = 32;

  private final Map<Term, ValueProbe.Question> bySubject = new HashMap<>();

  /** Reads the values of the subject of each probe in a text. */
  public ProbeResults(Sql text, Function<Term, Rows> values) {
    for (ValueProbe probe : ValueProbe.within(text)) {
      try (Rows rows = values.apply(probe.subject())) {
        bySubject.put(probe.subject(), probe.conclusion().apply(rows));
      }
    }
  }

  public boolean needStoredOperands() {
    return bySubject.values().stream().anyMatch(question -> question.mentions() > MAX_EVALUATIONS);
  }

  /** The text with its probes filled, and its other placeholders as they are. */
  public Sql fill(Sql text) {
    return fill(text, ValueProbe::operand);
  }

  /**
   * The same for a query of one table, which gains a column for each operand if that is needed.
   *
   * @param query makes the text from a table
   * @param noLimit the clause that has a derived table stored
   */
  public Sql fill(UnaryOperator<Sql> query, Sql table, String noLimit) {
    Sql direct = query.apply(table);
    if (!needStoredOperands()) {
      return fill(direct);
    }
    List<Object> columns = new ArrayList<>(List.of("*"));
    Map<Term, Sql> names = new HashMap<>();
    for (ValueProbe probe : ValueProbe.within(direct)) {
      Sql name = Sql.of("dormer_operand_" + columns.size());
      names.put(probe.subject(), name);
      columns.add(Sql.words(probe.operand(), "AS", name));
    }
    Sql stored = Sql.words("SELECT", Sql.join(", ", columns), "FROM", table, noLimit);
    return fill(
        query.apply(Sql.concat("(", stored, ") dormer")),
        probe -> requireNonNull(names.get(probe.subject())));
  }

  private Sql fill(Sql text, Function<ValueProbe, Sql> operand) {
    return text.fill(
        placeholder ->
            placeholder instanceof ValueProbe probe
                ? requireNonNull(bySubject.get(probe.subject())).about().apply(operand.apply(probe))
                : Sql.of(placeholder));
  }
}
