package org.dormer.rewriter.backend;

import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A backend that takes text with placeholders. A query is described by their shapes, and read with
 * {@code filling}.
 */
public final class PlaceholderBackend extends ForwardingBackend {
  private final Backend backend;
  private final UnaryOperator<Sql> filling;

  public PlaceholderBackend(Backend backend, UnaryOperator<Sql> filling) {
    this.backend = backend;
    this.filling = filling;
  }

  /** One for which no placeholder ever has rows. */
  public static Backend withShapes(Backend backend) {
    return new PlaceholderBackend(backend, text -> text.fill(Sql.Placeholder::shape));
  }

  @Override
  protected Backend next() {
    return backend;
  }

  @Override
  protected Sql sent(Sql text) {
    return filling.apply(text);
  }

  @Override
  public Backend implied() {
    return new PlaceholderBackend(backend.implied(), filling);
  }

  @Override
  public List<Column> describe(Sql query) {
    return backend.describe(query.fill(Sql.Placeholder::shape));
  }

  @Override
  public void execute(Sql statement) {
    backend.execute(statement);
  }

  @Override
  public long write(Sql statement) {
    return backend.write(statement);
  }
}
