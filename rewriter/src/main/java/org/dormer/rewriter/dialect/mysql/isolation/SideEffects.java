package org.dormer.rewriter.dialect.mysql.isolation;

import java.util.Set;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.BackendException;
import org.dormer.rewriter.syntax.Command;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.StatementException;

/** Tells whether a statement's queries may do more than give rows. */
public final class SideEffects {
  /** Of locking clauses and sequences. */
  private static final Set<String> WORDS = Set.of("FOR", "LOCK", "NEXTVAL");

  private SideEffects() {}

  /** A view may hide anything, and so may a function that is not known to be built in. */
  public static boolean areAbsent(Command.Body statement, SessionState session, Backend backend) {
    Span text = statement.span();
    return text.stream()
            .noneMatch(
                token ->
                    token.is(":=")
                        || token.isAny(WORDS)
                        || token.isAny(session.volatileFunctions()))
        && TableName.calledBy(text, session.isBuiltIn()).isEmpty()
        && namesNoView(statement, session, backend);
  }

  private static boolean namesNoView(
      Command.Body statement, SessionState session, Backend backend) {
    try {
      return !new TableAccess(statement, session, backend).hasViews();
    } catch (StatementException beyondTheParser) {
      return false;
    } catch (BackendException refused) {
      if (refused.isTransient()) {
        throw refused;
      }
      return false;
    }
  }
}
