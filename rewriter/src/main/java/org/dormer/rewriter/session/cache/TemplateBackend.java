package org.dormer.rewriter.session.cache;

import java.util.Optional;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.ForwardingBackend;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.syntax.StatementTemplate;

/** A backend that is sent one execution's literals and comments in the queries of a plan. */
final class TemplateBackend extends ForwardingBackend {
  private final Backend backend;
  private final StatementTemplate template;

  TemplateBackend(Backend backend, StatementTemplate template) {
    this.backend = backend;
    this.template = template;
  }

  @Override
  protected Backend next() {
    return backend;
  }

  @Override
  protected Sql sent(Sql text) {
    return template.restore(text);
  }

  @Override
  public Optional<String> literal(Sql expression) {
    return expression.text().equals("?")
        ? template.literal(expression.arguments().get(0))
        : Optional.empty();
  }
}
