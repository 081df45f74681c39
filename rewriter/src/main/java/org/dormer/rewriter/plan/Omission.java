package org.dormer.rewriter.plan;

/**
 * Links a window to the pull below it, which may leave out rows that the window only counts. The
 * pull tells it their number in each execution. It is equal only to itself.
 */
public final class Omission {}
