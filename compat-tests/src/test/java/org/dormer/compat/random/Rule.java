package org.dormer.compat.random;

/**
 * A way to write an expression. In the template, {@code {DATE}} stands for any expression of that
 * kind, and {@code {1..5}} for a number that may become a parameter.
 */
record Rule(Kind result, String template) {
  boolean takes(Kind kind) {
    return template.contains(kind.placeholder());
  }
}
