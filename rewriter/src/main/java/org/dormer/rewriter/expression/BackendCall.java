package org.dormer.rewriter.expression;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;

/**
 * SQL that the backend computes from other terms: as part of the pull if those are all pulled, and
 * otherwise over rows that are uploaded.
 */
public final class BackendCall extends Term {
  private final Function<List<Sql>, Sql> template;
  private final boolean repeatable;

  /**
   * @param template makes the expression from one reference to each input
   * @param repeatable whether equal inputs are known to give equal results, with no side effect
   */
  public BackendCall(
      String description,
      DataType type,
      List<Term> inputs,
      Function<List<Sql>, Sql> template,
      boolean repeatable) {
    super(description, type, inputs);
    this.template = template;
    this.repeatable = repeatable;
  }

  /** A built-in operation on one term, which stands for each {@code {}} of the pattern. */
  public static BackendCall of(String pattern, Term input, DataType type) {
    List<String> pieces = List.of(pattern.split("\\{}", -1));
    return new BackendCall(
        String.join(input.toString(), pieces),
        type,
        List.of(input),
        references -> {
          List<Object> parts = new ArrayList<>();
          pieces.forEach(piece -> parts.addAll(List.of(references.get(0), piece)));
          return Sql.join("", parts.subList(1, parts.size()));
        },
        true);
  }

  @Override
  public Term unstoredForm(String pattern, DataType type) {
    return repeatable ? within(pattern, type) : form(pattern, type);
  }

  /** An operation on this expression, which is evaluated anew for each {@code {}}. */
  public BackendCall within(String pattern, DataType type) {
    BackendCall outer = of(pattern, this, type);
    return within(outer.toString(), type, inner -> outer.template.apply(List.of(inner)));
  }

  /** SQL around this expression, over the same inputs. */
  public BackendCall within(String description, DataType type, UnaryOperator<Sql> around) {
    return new BackendCall(
        description,
        type,
        inputs(),
        references -> around.apply(Sql.concat("(", template.apply(references), ")")),
        repeatable);
  }

  public BackendCall withType(DataType described) {
    return new BackendCall(toString(), described, inputs(), template, repeatable);
  }

  public Sql sql(Function<Term, Sql> reference) {
    return template.apply(inputs().stream().map(reference).toList());
  }

  public boolean isRepeatable() {
    return repeatable;
  }

  @Override
  public boolean isPulled() {
    return !inputs().isEmpty() && inputs().stream().allMatch(Term::isPulled);
  }
}
