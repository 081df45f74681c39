package org.dormer.rewriter.dialect.mysql;

import java.util.List;
import org.dormer.rewriter.backend.Sql;
import org.jspecify.annotations.Nullable;

/** The way to a value in a document, which goes by the names of members or by their places. */
record JsonPath(List<Leg> legs) {
  /**
   * One step.
   *
   * @param name in quotes, or null within an array
   * @param place counted from 0, in the order in which the server prints
   */
  record Leg(@Nullable String name, int place) {}

  /** How the server gives the members of an object as an array. */
  private static final String MEMBERS = ".*";

  /** MySQL 5.7 has no path to a member whose name is empty. */
  boolean hasEmptyName() {
    return legs.stream().anyMatch(leg -> "\"\"".equals(leg.name()));
  }

  String byNames() {
    StringBuilder path = new StringBuilder("$");
    legs.forEach(leg -> path.append(leg.name() == null ? index(leg) : "." + leg.name()));
    return path.toString();
  }

  /** Documents that differ only in their names share this. It is no path of the server's. */
  String byPlaces() {
    StringBuilder path = new StringBuilder("$");
    legs.forEach(leg -> path.append(leg.name() == null ? "" : MEMBERS).append(index(leg)));
    return path.toString();
  }

  Sql extractByNames(Sql document) {
    return extract(document, JsonLiterals.unicode(byNames()));
  }

  Sql extractByPlaces(Sql document) {
    Sql value = document;
    for (Leg leg : legs) {
      Sql array = leg.name() == null ? value : extract(value, "'$" + MEMBERS + "'");
      value = extract(array, "'$" + index(leg) + "'");
    }
    return value;
  }

  private static String index(Leg leg) {
    return "[" + leg.place() + "]";
  }

  private static Sql extract(Sql document, String path) {
    return Sql.concat("JSON_EXTRACT(", document, ", ", path, ")");
  }
}
