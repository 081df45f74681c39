package org.dormer.compat.random;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;

/**
 * A query in a tree of queries. All that serve as inputs have the same {@link #COLUMNS}, so any can
 * take the place of any other.
 *
 * @param template the text, where {@code <0>} stands for the first input as a table and {@code
 *     <self>} for this query
 */
record Subquery(String name, Placement placement, String template, List<Subquery> inputs) {
  /** Three small integers, a key that comes from a table's column, and a value. */
  static final String COLUMNS = "id, bucket, rn, k, v";

  enum Placement {
    DERIVED_TABLE,
    WITH,
    WITH_COLUMN_LIST
  }

  static Subquery root(String template, Subquery... inputs) {
    return new Subquery("root", Placement.DERIVED_TABLE, template, List.of(inputs));
  }

  String body() {
    String sql = template.replace("<self>", name);
    for (int i = 0; i < inputs.size(); i++) {
      sql = sql.replace("<" + i + ">", inputs.get(i).asTable());
    }
    return sql;
  }

  /** Defines every named query below this one, or is empty. */
  String withClause() {
    List<Subquery> named = descendants().filter(Subquery::isNamed).distinct().toList();
    if (named.isEmpty()) {
      return "";
    }
    boolean recursive = named.stream().anyMatch(query -> query.template.contains("<self>"));
    return named.stream()
        .map(Subquery::definition)
        .collect(joining(",\n", recursive ? "WITH RECURSIVE " : "WITH ", "\n"));
  }

  /** This query with one query below it cut out, for each of them. */
  Stream<Subquery> withSimplerInputs() {
    return inputs.stream().flatMap(input -> input.simpler().map(other -> replacing(input, other)));
  }

  private Stream<Subquery> simpler() {
    // Without a window or a WITH, the old engine would be on its own.
    return Stream.concat(
        inputs.stream().filter(input -> input.isNamed() || input.body().contains(" OVER ")),
        withSimplerInputs());
  }

  /** An input that is used twice changes in both places, so that a name keeps one meaning. */
  private Subquery replacing(Subquery old, Subquery other) {
    return new Subquery(
        name, placement, template, inputs.stream().map(in -> in.equals(old) ? other : in).toList());
  }

  private Stream<Subquery> descendants() {
    return inputs.stream().flatMap(input -> Stream.concat(input.descendants(), Stream.of(input)));
  }

  private boolean isNamed() {
    return placement != Placement.DERIVED_TABLE;
  }

  private String asTable() {
    return isNamed() ? name : "(\n" + body().indent(2) + ")";
  }

  private String definition() {
    String columns = placement == Placement.WITH_COLUMN_LIST ? " (" + COLUMNS + ")" : "";
    return name + columns + " AS (\n" + body().indent(2) + ")";
  }
}
