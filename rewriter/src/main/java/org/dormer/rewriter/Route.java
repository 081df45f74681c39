package org.dormer.rewriter;

/** Where a statement goes. */
public sealed interface Route permits Route.PassThrough, WindowQuery, WindowWrite {
  /** To the backend, unchanged. */
  record PassThrough(boolean readsFoundRows) implements Route {}
}
