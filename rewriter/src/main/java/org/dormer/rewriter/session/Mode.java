package org.dormer.rewriter.session;

/** When Dormer computes a statement's windows itself. */
public enum Mode {
  /** Only if the backend's version lacks, or gets wrong, something that the statement uses. */
  AUTO,
  ALWAYS,
  NEVER
}
