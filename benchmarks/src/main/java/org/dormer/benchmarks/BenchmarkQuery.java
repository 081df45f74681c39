package org.dormer.benchmarks;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A query of a {@link Workload}, as it stands for one engine.
 *
 * @param texts by role; the query itself has the empty one
 */
record BenchmarkQuery(String name, Set<String> tags, Map<String, String> texts) {
  static final String ITSELF = "";

  /** The relative error of one value: room for floating sums in another order. */
  static final double TOLERANCE = 1e-9;

  Optional<String> text(String role) {
    return Optional.ofNullable(texts.get(role));
  }

  String sql() {
    return text(ITSELF).orElseThrow();
  }

  /** Whether the modern engine lacks something in it. */
  boolean isBeyond(EnginePair engine) {
    return tags.contains("beyond") || tags.contains("beyond-" + engine.label());
  }

  double tolerance() {
    return tags.contains("rounded") ? 1e-4 : TOLERANCE;
  }

  boolean isOrdered() {
    return tags.contains("ordered");
  }

  /** Those that any of its texts names. */
  List<GeneratedTable> tables(List<GeneratedTable> all) {
    String everything = String.join(" ", texts.values());
    return all.stream().filter(table -> names(everything, table.name())).toList();
  }

  /** Each table that the query names, with only the columns that it names. */
  List<GeneratedTable> inputs(List<GeneratedTable> tables) {
    boolean star = Pattern.compile("SELECT \\*|\\.\\*").matcher(sql()).find();
    return tables.stream()
        .filter(table -> names(sql(), table.name()))
        .map(
            table ->
                new GeneratedTable(
                    table.name(),
                    table.columns().stream().filter(c -> star || names(sql(), c.name())).toList(),
                    List.of(),
                    List.of()))
        .toList();
  }

  private static boolean names(String sql, String name) {
    return Pattern.compile("\\b" + name + "\\b").matcher(sql).find();
  }
}
