package org.dormer.rewriter.session;

import org.jspecify.annotations.Nullable;

/** Where a statement goes. */
public sealed interface Route permits Route.PassThrough, WindowQuery, WindowWrite {
  /**
   * To the backend.
   *
   * @param translation what it gets in place of the caller's text; null for that text itself
   */
  record PassThrough(boolean readsFoundRows, boolean mayChangeSchema, @Nullable String translation)
      implements Route {
    /** The route of a statement that reads or writes rows. */
    public PassThrough(boolean readsFoundRows) {
      this(readsFoundRows, false, null);
    }
  }
}
