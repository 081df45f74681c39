package org.dormer.rewriter.session.cache;

import java.util.Optional;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.ForwardingBackend;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Literals;

/** A backend that is sent one execution's literals where a plan has parameters for them. */
final class LiteralBackend extends ForwardingBackend {
  private final Backend backend;
  private final Literals literals;
  private final Grammar grammar;

  LiteralBackend(Backend backend, Literals literals, Grammar grammar) {
    this.backend = backend;
    this.literals = literals;
    this.grammar = grammar;
  }

  @Override
  protected Backend next() {
    return backend;
  }

  @Override
  protected Sql sent(Sql text) {
    return literals.restore(text, grammar);
  }

  @Override
  public Optional<String> literal(Sql expression) {
    return expression.text().equals("?")
        ? literals.text(expression.arguments().get(0))
        : Optional.empty();
  }
}
