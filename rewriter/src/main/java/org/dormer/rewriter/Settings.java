package org.dormer.rewriter;

import java.nio.file.Path;
import org.dormer.evaluator.spill.MemoryBudget;

/**
 * How a session runs its queries.
 *
 * @param memory shared with every other session that is given the same budget
 * @param spillLimit the most bytes that one query may have on disk
 */
public record Settings(Mode mode, MemoryBudget memory, Path spillDir, long spillLimit) {}
