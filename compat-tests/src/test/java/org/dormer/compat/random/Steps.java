package org.dormer.compat.random;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.dormer.compat.random.Select.NamedWindow;
import org.dormer.compat.random.Select.Output;

/** Rewrites a SELECT so that no query has a window beside GROUP BY or DISTINCT. */
final class Steps {
  /** What the windows of a grouped query read: aggregates of a column, and the keys. */
  private static final Pattern GROUP_VALUE =
      Pattern.compile(
          "\\b(MIN|MAX|SUM|COUNT)\\((DISTINCT )?([tu]\\.)?(\\*|id|[ab]_\\w+)\\)(?! OVER)"
              + "|\\b([tu]\\.)?(bucket|tag|[ab]_\\w+)\\b");

  private Steps() {}

  static Select of(Select select) {
    Select ungrouped = select.source().isGrouped() ? groupsFirst(select) : select;
    return select.distinct() ? distinctLast(ungrouped) : ungrouped;
  }

  private static Select groupsFirst(Select select) {
    Map<String, String> names = new LinkedHashMap<>(Map.of("COUNT(*)", "g0"));
    UnaryOperator<String> rename =
        sql ->
            GROUP_VALUE
                .matcher(sql)
                .replaceAll(value -> names.computeIfAbsent(value.group(), v -> "g" + names.size()));

    List<Output> outputs =
        select.outputs().stream().map(o -> new Output(rename.apply(o.sql()), o.order())).toList();
    List<NamedWindow> windows =
        select.windows().stream()
            .filter(window -> select.sql().contains(window.name() + " AS ("))
            .map(window -> new NamedWindow(window.name(), rename.apply(window.definition())))
            .toList();
    List<String> order = select.finalOrder().stream().map(rename).toList();
    List<Output> columns =
        names.entrySet().stream()
            .map(name -> new Output(name.getKey() + " AS " + name.getValue(), ""))
            .toList();
    Select groups = new Select(false, columns, select.source(), List.of(), List.of(), "");
    return new Select(select.distinct(), outputs, stored(groups), windows, order, select.limit());
  }

  private static Select distinctLast(Select select) {
    List<Output> unsorted = select.outputs().stream().map(o -> new Output(o.sql(), "")).toList();
    Select all = new Select(false, unsorted, select.source(), select.windows(), List.of(), "");
    List<String> order = select.outputs().stream().map(Output::order).toList();
    return new Select(
        true, List.of(new Output("*", "")), stored(all), List.of(), order, select.limit());
  }

  private static Source stored(Select rows) {
    // Where it knows that there is one row, 8.4 skips the frames. A union hides that from it.
    String from = rows.source().isOneGroup() ? "((%1$s) UNION ALL (%1$s LIMIT 0))" : "(%s)";
    return new Source(
        from.formatted(rows.sql()) + " AS step", "", "", Map.of(), List.of(), List.of("*"));
  }
}
