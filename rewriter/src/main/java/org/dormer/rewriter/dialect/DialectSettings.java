package org.dormer.rewriter.dialect;

import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.syntax.Grammar;

/**
 * What a session has set at one moment, as far as a plan depends on it. It is a value that refers
 * to no connection, and sessions share plans only if theirs are equal.
 */
public interface DialectSettings {
  Grammar grammar();

  /** The rules for planning one statement. They ask the backend what they need to know. */
  Semantics semantics(Backend backend);
}
