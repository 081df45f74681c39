package org.dormer.rewriter.backend;

/** A step for try-with-resources, whose own failure then never hides an earlier one. */
@FunctionalInterface
public interface Cleanup extends AutoCloseable {
  @Override
  void close();
}
