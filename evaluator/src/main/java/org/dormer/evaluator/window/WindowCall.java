package org.dormer.evaluator.window;

/**
 * One function over one frame.
 *
 * @param peerKeys rows are peers if they are equal in this many leading keys of the window's order
 */
public record WindowCall(WindowFunction function, int peerKeys, Frame frame) {}
