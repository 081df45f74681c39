package org.dormer.rewriter.dialect.mysql;

import static java.util.stream.Collectors.toMap;

import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.Vector;
import org.dormer.evaluator.scalar.RowWise;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.expression.BackendCall;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.expression.ValueProbe;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.StatementException;

/**
 * JSON text that keeps the types of its scalars, as {@link JsonLiterals} marks them. The text alone
 * shows a date as a string, a decimal as a double, and on 5.7 the double 1.0 as an integer. Only
 * JSON_TYPE tells them apart, so a first reading finds the paths to ask it about.
 */
final class TypedJson {
  private TypedJson() {}

  /** For JSON that Dormer has written from values of one type. */
  static Term ofValues(Term json, DataType values) {
    String type =
        switch (values.encoding()) {
          case EXACT ->
              switch (values.name()) {
                case BIT -> "BIT";
                case DECIMAL -> "DECIMAL";
                default -> MySqlTypes.isUnsignedInteger(values) ? "UNSIGNED INTEGER" : "INTEGER";
              };
          case REAL -> "DOUBLE";
          case DATE_TIME -> values.name() == SqlType.DATE ? "DATE" : "DATETIME";
          case TIME -> "TIME";
          case TEXT, BYTES, DYNAMIC -> "BLOB";
        };
    RowWise.Unary mark =
        (texts, row, result) -> result.addText(marked(json, texts.text(row), path -> type));
    return LocalCall.of(json, json.type(), texts -> RowWise.of(texts, mark));
  }

  /**
   * For JSON that the server computes.
   *
   * @param text its text, with every character
   */
  static Term ofDocuments(Term json, Term text) {
    if (json instanceof BackendCall remote && !remote.isRepeatable()) {
      Function<JsonPath, String> unknown =
          path -> {
            throw refusal(
                json,
                "it comes from a subquery or a function that may not be evaluated twice, so the type at "
                    + path.byNames()
                    + " cannot be asked for");
          };
      RowWise.Unary check =
          (texts, row, result) -> result.addText(marked(json, texts.text(row), unknown));
      return LocalCall.of(json, json.type(), texts -> RowWise.of(texts, check));
    }
    RowWise.Binary mark =
        (texts, types, row, result) ->
            result.addText(marked(json, texts.text(row), lookup(json, types.text(row))));
    return LocalCall.of(
        json,
        text,
        types(json, text),
        json.type(),
        (texts, types) -> RowWise.of(texts, types, mark));
  }

  private static String marked(Term json, String document, Function<JsonPath, String> typeAt) {
    return JsonTokens.replaceScalars(
        document,
        (scalar, path) -> {
          if (!JsonLiterals.isAmbiguous(scalar)) {
            return scalar;
          }
          String type = typeAt.apply(path.get());
          return JsonLiterals.marked(scalar, type)
              .orElseThrow(
                  () ->
                      refusal(
                          json,
                          "no SQL makes the " + type + " at " + path.get().byNames() + " again"));
        });
  }

  /** The answers to the {@link JsonTypeProbe#question}. */
  private static Term types(Term json, Term text) {
    // One that is uploaded is computed again, since its result would have lost the types.
    BackendCall value =
        json instanceof BackendCall remote && !remote.isPulled()
            ? remote
            : BackendCall.of("{}", json, json.type());
    return value.within(
        "types within " + json,
        MySqlTypes.BYTES,
        document -> Sql.of(new ValueProbe(text, document, rows -> probe(json, rows).question())));
  }

  private static JsonTypeProbe probe(Term json, Rows documents) {
    JsonTypeProbe probe = new JsonTypeProbe();
    for (Batch batch = documents.next(); batch != null; batch = documents.next()) {
      Vector texts = batch.column(0);
      for (int row = 0; row < batch.size(); row++) {
        if (!texts.isNull(row)) {
          probe.add(texts.text(row));
        }
      }
      Optional<String> excess = probe.excess();
      if (excess.isPresent()) {
        throw refusal(json, excess.get());
      }
    }
    return probe;
  }

  private static Function<JsonPath, String> lookup(Term json, String lines) {
    Map<String, String> types =
        lines
            .lines()
            .filter(line -> !line.isEmpty())
            .collect(
                toMap(
                    line -> line.substring(line.indexOf('$')),
                    line -> line.substring(0, line.indexOf('$'))));
    return path -> {
      String type = types.get(path.byNames());
      if (type == null) {
        type = types.get(path.byPlaces());
      }
      if (type == null) {
        throw refusal(
            json,
            "it is read twice, and the first reading had no number or date at " + path.byNames());
      }
      return type;
    };
  }

  private static StatementException refusal(Term json, String reason) {
    return new StatementException(
        Problem.UNSUPPORTED,
        "The JSON of `%s` cannot go back to the server exactly: %s. CAST it AS CHAR if its text will do."
            .formatted(json, reason));
  }
}
