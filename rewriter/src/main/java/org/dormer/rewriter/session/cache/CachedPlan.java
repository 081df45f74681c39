package org.dormer.rewriter.session.cache;

import java.util.function.BiFunction;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.FillingBackend;
import org.dormer.rewriter.dialect.Definitions;
import org.dormer.rewriter.dialect.Dialect;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.syntax.Grammar;
import org.jspecify.annotations.Nullable;

/** A plan, with what it rests on. */
final class CachedPlan {
  private final PlanDependencies premises;
  private final Grammar grammar;
  private final PlannedStatement prepared;

  private final Definitions definitions;

  /** Of the definitions, as read before the premises were last known to hold. */
  private @Nullable Object version;

  /** Binds a statement. */
  CachedPlan(Request request, Dialect dialect, Object current) {
    definitions = dialect.definitions();
    note(current, request);
    premises = new PlanDependencies(dialect);
    premises.use(request.backend());
    Backend describing = FillingBackend.withShapes(premises);
    Semantics session = dialect.open(describing);
    grammar = session.grammar();
    premises.use(new LiteralBackend(request.backend(), request.literals(), grammar));
    try {
      prepared = PlannedStatement.of(request, session, dialect, describing);
    } finally {
      premises.checkNoMishap();
    }
  }

  /** Whether binding the statement of this request would give the same plan. */
  boolean suits(Request request, Object current) {
    premises.use(new LiteralBackend(request.backend(), request.literals(), grammar));
    boolean sameDefinitions = current.equals(version);
    if (!sameDefinitions) {
      note(current, request);
    }
    return premises.hold(sameDefinitions);
  }

  private void note(Object current, Request request) {
    version = definitions.areVersioned(request.backend()) ? current : null;
  }

  /** Ends the execution for which the plan was made, or found to suit. */
  <T> T run(BiFunction<PlannedStatement, Backend, T> work) {
    T result = work.apply(prepared, premises.next());
    premises.use(null);
    return result;
  }

  boolean canBeConfirmed() {
    return premises.areRepeatable();
  }
}
