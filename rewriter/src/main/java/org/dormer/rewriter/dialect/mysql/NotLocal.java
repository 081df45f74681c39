package org.dormer.rewriter.dialect.mysql;

/** Ends an attempt to compute an expression locally. The server then computes it. */
final class NotLocal extends RuntimeException {
  private static final long serialVersionUID = 1;

  NotLocal() {
    super(null, null, false, false);
  }

  static void unless(boolean condition) {
    if (!condition) {
      throw new NotLocal();
    }
  }
}
