package org.dormer.compat.random;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One query, in parts that can be removed without making its answer ambiguous.
 *
 * @param finalOrder sort keys that follow those of the outputs; all together leave no ties
 * @param limit the LIMIT clause, or empty
 */
record Select(
    boolean distinct,
    List<Output> outputs,
    Source source,
    List<NamedWindow> windows,
    List<String> finalOrder,
    String limit)
    implements Generated {

  /** An item of the select list, and its entry in ORDER BY, which may be empty. */
  record Output(String sql, String order) {}

  record NamedWindow(String name, String definition) {}

  @Override
  public boolean isOrdered() {
    return !order().isEmpty();
  }

  @Override
  public String sql() {
    String head = distinct ? "SELECT DISTINCT " : "SELECT ";
    String items = outputs.stream().map(Output::sql).collect(joining(",\n  ", head, ""));
    String orderBy = clause("ORDER BY ", order());
    return Stream.of(
            items,
            "FROM " + source.from(),
            source.where(),
            source.grouping(),
            clause("WINDOW ", windowsNamedIn(items + " " + orderBy)),
            orderBy,
            limit)
        .filter(clause -> !clause.isEmpty())
        .collect(joining("\n"));
  }

  /** This query with one part less, for each part. */
  @Override
  public Stream<Select> simpler() {
    List<Output> unsorted = outputs.stream().map(output -> new Output(output.sql, "")).toList();
    Stream<Select> fewerClauses =
        Stream.of(
            new Select(false, unsorted, source, windows, List.of(), ""),
            new Select(distinct, outputs, source, windows, finalOrder, ""),
            new Select(distinct, outputs, source.withWhere(""), windows, finalOrder, limit));
    Stream<Select> fewerOutputs = IntStream.range(0, outputs.size()).mapToObj(this::withoutOutput);
    return Stream.concat(fewerClauses, fewerOutputs)
        .filter(other -> !other.equals(this) && !other.outputs.isEmpty());
  }

  private Select withoutOutput(int index) {
    List<Output> rest = new ArrayList<>(outputs);
    rest.remove(index);
    return new Select(distinct, rest, source, windows, finalOrder, limit);
  }

  private List<String> order() {
    return Stream.concat(outputs.stream().map(Output::order), finalOrder.stream())
        .filter(key -> !key.isEmpty())
        .toList();
  }

  private List<String> windowsNamedIn(String text) {
    List<String> entries = new ArrayList<>();
    for (int i = windows.size() - 1; i >= 0; i--) {
      NamedWindow window = windows.get(i);
      if (Pattern.compile("\\b" + window.name + "\\b").matcher(text + " " + entries).find()) {
        entries.add(0, window.name + " AS (" + window.definition + ")");
      }
    }
    return entries;
  }

  private static String clause(String keyword, List<String> entries) {
    return entries.isEmpty() ? "" : keyword + String.join(", ", entries);
  }
}
