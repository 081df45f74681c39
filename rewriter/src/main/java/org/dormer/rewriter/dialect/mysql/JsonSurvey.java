package org.dormer.rewriter.dialect.mysql;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.dormer.rewriter.backend.Sql;

/**
 * Collects the paths whose types the server must tell, and writes the question.
 *
 * <p>The server looks each path up in every row. Names that differ from row to row, such as ids,
 * would make that quadratic, so those documents are asked about by the places of their members.
 */
final class JsonSurvey {
  static final int MAX_PATHS = 10_000;

  /** A lookup by places copies the document, and costs about so many by names besides. */
  private static final int COST_OF_PLACES = 4;

  /** A path with more values before it is looked up only in a text that has room for them. */
  private static final int FEW_VALUES = 16;

  /** A digit, a comma and a space. */
  private static final int LEAST_BYTES_PER_VALUE = 3;

  private final Map<String, JsonPath> byNames = new LinkedHashMap<>();
  private final Map<String, JsonPath> byPlaces = new LinkedHashMap<>();
  private boolean emptyName;
  private long documents;
  private long scalars;

  void add(String document) {
    documents++;
    JsonTokens.replaceScalars(
        document,
        (scalar, way) -> {
          scalars++;
          if (JsonLiterals.isAmbiguous(scalar)) {
            JsonPath path = way.get();
            emptyName |= path.hasEmptyName();
            if (byNames.size() <= MAX_PATHS) {
              byNames.putIfAbsent(path.byNames(), path);
            }
            if (byPlaces.size() <= MAX_PATHS) {
              byPlaces.putIfAbsent(path.byPlaces(), path);
            }
          }
          return "";
        });
  }

  boolean hasTooManyPaths() {
    return !namesWillDo() && byPlaces.size() > MAX_PATHS;
  }

  private boolean namesWillDo() {
    return !emptyName && byNames.size() <= MAX_PATHS;
  }

  /** An expression with a line for each path that a document has: the type, and then the path. */
  Sql question(Sql document) {
    long cost = byPlaces.size() * (COST_OF_PLACES + scalars / Math.max(1, documents));
    boolean places = !namesWillDo() || cost < byNames.size();
    TreeMap<Integer, List<Sql>> tiers = new TreeMap<>();
    (places ? byPlaces : byNames)
        .forEach(
            (label, path) -> {
              int before = path.valuesBefore(places);
              Sql value = places ? path.extractByPlaces(document) : path.extractByNames(document);
              tiers
                  .computeIfAbsent(
                      before < FEW_VALUES ? 0 : Integer.highestOneBit(before),
                      tier -> new ArrayList<>())
                  .add(
                      Sql.concat(
                          "CONCAT(JSON_TYPE(", value, "), ", JsonLiterals.unicode(label), ")"));
            });
    Sql lines = Sql.of("NULL");
    for (Map.Entry<Integer, List<Sql>> tier : tiers.descendingMap().entrySet()) {
      lines = Sql.concat("CONCAT_WS(x'0a', ", Sql.join(", ", tier.getValue()), ", ", lines, ")");
      if (tier.getKey() > 0) {
        long bytes = (long) tier.getKey() * LEAST_BYTES_PER_VALUE;
        lines = Sql.concat("IF(LENGTH(", document, ") > ", bytes, ", ", lines, ", NULL)");
      }
    }
    return Sql.concat("IFNULL(", lines, ", x'')");
  }
}
