package org.dormer.evaluator.ranking;

import java.util.List;
import org.dormer.evaluator.sort.SortKey;

/**
 * Which rows count as one, and which of them stands for the others.
 *
 * @param columns rows are duplicates if they are equal in all of these columns of a span
 */
public record DistinctKeys(List<Integer> columns, boolean keepLast) {
  List<SortKey> keys() {
    return columns.stream().map(SortKey::ascending).toList();
  }
}
