package org.dormer.evaluator.ranking;

import java.util.List;
import org.dormer.evaluator.sort.SortKey;

/**
 * The columns by which rows are duplicates, and which duplicate is kept.
 *
 * @param columns rows are duplicates if they are equal in all of these columns of a span
 */
public record DistinctKeys(List<Integer> columns, boolean keepLast) {
  List<SortKey> keys() {
    return columns.stream().map(SortKey::ascending).toList();
  }
}
