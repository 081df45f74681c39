package org.dormer.rewriter.dialect.mysql;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.expression.ValueProbe;

/**
 * Collects the paths whose types the server must tell, and writes the query.
 *
 * <p>The server looks each path up in every row. Names that differ from row to row, such as ids,
 * would make that quadratic, so those documents are asked about by the places of their members. A
 * path that only long documents have is not looked up in short ones.
 */
final class JsonTypeProbe {
  private static final int MAX_PATHS = 10_000;

  /** Lookups by places take time with the square of a document's size. */
  private static final int MAX_PLACES = 500;

  /** A lookup by places copies the document, and costs about so many by names besides. */
  private static final int COST_OF_PLACES = 4;

  /** To ask for a document's length costs more than it saves below this one. */
  private static final int SHORT = 64;

  /** A path, and a length that every document with that path exceeds. */
  private record Lookup(JsonPath path, int length) {
    Lookup orShorter(Lookup other) {
      return other.length < length ? other : this;
    }
  }

  private final Map<String, Lookup> byNames = new LinkedHashMap<>();
  private final Map<String, Lookup> byPlaces = new LinkedHashMap<>();
  private boolean emptyName;
  private long documents;
  private long scalars;

  void add(String document) {
    documents++;
    // Half, for a document that is a little shorter when it is read again.
    int length = Integer.highestOneBit(document.length() / 2);
    JsonTokens.replaceScalars(
        document,
        (scalar, way) -> {
          scalars++;
          if (JsonLiterals.isAmbiguous(scalar)) {
            JsonPath path = way.get();
            Lookup lookup = new Lookup(path, length < SHORT ? 0 : length);
            emptyName |= path.hasEmptyName();
            if (byNames.size() <= MAX_PATHS) {
              byNames.merge(path.byNames(), lookup, Lookup::orShorter);
            }
            if (byPlaces.size() <= MAX_PLACES) {
              byPlaces.merge(path.byPlaces(), lookup, Lookup::orShorter);
            }
          }
          return "";
        });
  }

  /** Why the query would cost too much, if it would. */
  Optional<String> excess() {
    if (namesWillDo() || placesWillDo()) {
      return Optional.empty();
    }
    return Optional.of(
        emptyName
            ? "it has an empty name, and numbers or dates at more than " + MAX_PLACES + " places"
            : "it has numbers or dates at more than %d paths and %d places"
                .formatted(MAX_PATHS, MAX_PLACES));
  }

  private boolean placesWillDo() {
    return byPlaces.size() <= MAX_PLACES;
  }

  private boolean namesWillDo() {
    return !emptyName && byNames.size() <= MAX_PATHS;
  }

  /** An expression with a line for each path that a document has: the type, and then the path. */
  ValueProbe.Question question() {
    long cost = byPlaces.size() * (COST_OF_PLACES + scalars / Math.max(1, documents));
    boolean places = !namesWillDo() || (placesWillDo() && cost < byNames.size());
    return new ValueProbe.Question(
        document -> lines(document, places), (places ? byPlaces : byNames).size());
  }

  private Sql lines(Sql document, boolean places) {
    TreeMap<Integer, List<Sql>> tiers = new TreeMap<>();
    (places ? byPlaces : byNames)
        .forEach(
            (label, lookup) -> {
              JsonPath path = lookup.path();
              Sql value = places ? path.extractByPlaces(document) : path.extractByNames(document);
              tiers
                  .computeIfAbsent(lookup.length(), tier -> new ArrayList<>())
                  .add(
                      Sql.concat(
                          "CONCAT(JSON_TYPE(", value, "), ", JsonLiterals.unicode(label), ")"));
            });
    Sql lines = Sql.of("NULL");
    for (Map.Entry<Integer, List<Sql>> tier : tiers.descendingMap().entrySet()) {
      lines = Sql.concat("CONCAT_WS(x'0a', ", Sql.join(", ", tier.getValue()), ", ", lines, ")");
      if (tier.getKey() > 0) {
        lines = Sql.concat("IF(LENGTH(", document, ") > ", tier.getKey(), ", ", lines, ", NULL)");
      }
    }
    return Sql.concat("IFNULL(", lines, ", x'')");
  }
}
