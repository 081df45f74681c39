package org.dormer.rewriter.dialect;

import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.ForwardingBackend;
import org.dormer.rewriter.backend.Sql;

/** One statement has one current time, however many the backend is sent for it. */
public interface Clock {
  /** Leaves the backend to read the time anew. */
  Clock RUNNING =
      new Clock() {
        @Override
        public <T> T stoppedFor(Function<Backend, T> work, Backend backend, boolean readsAgain) {
          return work.apply(backend);
        }
      };

  /**
   * Does one execution's work.
   *
   * @param readsAgain whether more than one of its statements may read a table or call a function
   *     that is not {@linkplain Semantics#isPure pure}
   */
  <T> T stoppedFor(Function<Backend, T> work, Backend backend, boolean readsAgain);

  /** For a clock that is stopped by writing the time into each text. */
  static Backend rewriting(Backend backend, UnaryOperator<Sql> change) {
    return new ForwardingBackend() {
      @Override
      protected Backend next() {
        return backend;
      }

      @Override
      protected Sql sent(Sql text) {
        return change.apply(text);
      }
    };
  }
}
