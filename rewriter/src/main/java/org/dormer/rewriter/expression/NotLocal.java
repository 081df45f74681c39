package org.dormer.rewriter.expression;

import java.util.Optional;
import java.util.function.Supplier;

/** Ends an attempt to compute something locally. The backend then computes it. */
public final class NotLocal extends RuntimeException {
  private static final long serialVersionUID = 1;

  public NotLocal() {
    super(null, null, false, false);
  }

  public static void unless(boolean condition) {
    if (!condition) {
      throw new NotLocal();
    }
  }

  public static <T> Optional<T> attempt(Supplier<T> local) {
    try {
      return Optional.of(local.get());
    } catch (NotLocal e) {
      return Optional.empty();
    }
  }
}
