package org.dormer.rewriter;

/** Where a statement goes. */
public sealed interface Route permits Route.PassThrough, WindowQuery, WindowWrite {
  /** To the backend, unchanged. */
  record PassThrough(boolean readsFoundRows, boolean mayRedefine) implements Route {
    /** The route of a statement that reads or writes rows. */
    public PassThrough(boolean readsFoundRows) {
      this(readsFoundRows, false);
    }
  }
}
