package org.dormer.rewriter.bind;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.HandBackRules.Operand;
import org.dormer.rewriter.dialect.Scope;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.Select;
import org.dormer.rewriter.term.Remote;
import org.dormer.rewriter.term.Selected;
import org.dormer.rewriter.term.Term;

/** Turns the expressions of one query block into terms. */
final class Compiler implements Scope {
  private final Semantics semantics;
  private final Backend backend;
  private final Cut cut;
  private final Block block;
  private final List<Selected> selected;

  /** By expression and, so that ORDER BY can repeat a result at no cost, by text. */
  private final Map<Object, Term> terms = new HashMap<>();

  Compiler(Semantics semantics, Backend backend, Cut cut, Block block) {
    this.semantics = semantics;
    this.backend = backend;
    this.cut = cut;
    this.block = block;
    this.selected = block.describe(backend);
  }

  @Override
  public Term term(Expr expr) {
    OptionalInt slot = cut.slot(expr);
    if (slot.isPresent()) {
      Selected whole = selected.get(slot.getAsInt());
      return cut.isSplit(expr) ? fromParts(expr, whole) : whole;
    } else if (expr.form() == Form.ALIAS || expr.form() == Form.PARENTHESES) {
      return term(expr.operand(0));
    }
    Object key = semantics.isVolatile(expr.span()) ? expr : expr.sql();
    Term term = terms.get(key);
    if (term == null) {
      term =
          expr.form() == Form.WINDOW
              ? new WindowCompiler(expr, cut.window(expr), semantics, this).compile()
              : semantics.scalars().compile(expr, this).orElseGet(() -> handBack(expr));
      terms.put(key, term);
    }
    return term;
  }

  /** What the user sees of a result. */
  Column column(Select.Result result) {
    Expr expr = result.expr();
    return expr.hasWindow()
        ? new Column(
            Objects.requireNonNullElse(result.alias(), semantics.label(expr)),
            term(expr).type(),
            null)
        : selected.get(cut.slot(expr).orElseThrow()).column();
  }

  @Override
  public Optional<Term> stored(Expr expr) {
    return isStored(expr) ? Optional.of(term(expr)) : Optional.empty();
  }

  private boolean isStored(Expr expr) {
    return cut.slot(expr).isPresent() || expr.form() == Form.WINDOW || expr.form() == Form.ALIAS;
  }

  @Override
  public boolean isConstant(Expr expr) {
    return cut.isConstant(expr);
  }

  @Override
  public boolean hasTables() {
    return block.hasTables();
  }

  @Override
  public Remote describe(Remote term) {
    return term.withType(backend.describe(prototype(term)).get(0).type());
  }

  @Override
  public Sql prototype(Term term) {
    return term.isPulled()
        ? block.prototype(term)
        : handBackQuery(List.of((Remote) term)).prototype();
  }

  HandBackQuery handBackQuery(List<Remote> remotes) {
    return new HandBackQuery(remotes, semantics, this, block.with());
  }

  private Term fromParts(Expr expr, Selected whole) {
    Term term = terms.get(whole);
    if (term == null) {
      term = remote(expr).withType(whole.type());
      terms.put(whole, term);
    }
    return term;
  }

  /** The user's text over its stored parts, as yet without a type. */
  private Remote remote(Expr expr) {
    Map<Expr, Operand> operands = new LinkedHashMap<>();
    collect(new ArrayList<>(List.of(expr)), operands);
    List<Expr> parts = List.copyOf(operands.keySet());
    Function<List<Sql>, Sql> template =
        references ->
            expr.sql(
                part -> {
                  Operand operand = operands.get(part);
                  return operand == null
                      ? null
                      : operand.reference().apply(references.get(parts.indexOf(part)));
                });
    List<Term> inputs = operands.values().stream().map(Operand::term).toList();
    return new Remote(expr.toString(), DataType.DYNAMIC, inputs, template, isRepeatable(expr));
  }

  private Term handBack(Expr expr) {
    try {
      return describe(remote(expr));
    } catch (BackendException failure) {
      Expr table = expr.find(part -> part.form() == Form.TABLE).orElseThrow(() -> failure);
      throw table
          .span()
          .error(
              Problem.UNSUPPORTED,
              "A subquery that is compared with a window result must stand on its own, and this one fails",
              failure.error().toString());
    }
  }

  /** Finds the stored parts below the last expression of a path. */
  private void collect(List<Expr> path, Map<Expr, Operand> operands) {
    Expr expr = path.get(path.size() - 1);
    if (path.size() > 1 && isStored(expr)) {
      // An expression without a window is part of the pull, where its operands are as they were.
      operands.put(
          expr,
          path.get(0).hasWindow()
              ? semantics.handBack().operand(List.copyOf(path), this)
              : Operand.plain(term(expr)));
      return;
    } else if (expr.form() == Form.TABLE) {
      semantics.handBack().checkSubquery(expr);
    }
    for (Expr operand : expr.operands()) {
      path.add(operand);
      collect(path, operands);
      path.remove(path.size() - 1);
    }
  }

  private boolean isRepeatable(Expr expr) {
    return isStored(expr)
        || ((expr.form() != Form.FUNCTION || semantics.isPure(expr.name()))
            && expr.form() != Form.TABLE
            && !expr.name().equals(":=")
            && expr.operands().stream().allMatch(this::isRepeatable));
  }
}
