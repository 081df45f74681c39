package org.dormer.rewriter.dialect.mysql;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.expression.BackendCall;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Term;

/**
 * What travels in place of a value that the server could not restore from what it shows: the bytes
 * of text, and {@link TypedJson}. Such a surrogate is made where the backend computes the value,
 * and takes the same way through windows and subqueries.
 */
final class ExactValues {
  private static final String UNICODE = "utf8mb4";
  private static final String JSON = "JSON";

  private final SessionVariables variables;
  private final Collations collations;

  /** By a term and its form, which is a character set or JSON. */
  private final Map<List<Object>, Term> surrogates = new HashMap<>();

  private final Map<Term, Term> originals = new HashMap<>();

  /** The JSON that Dormer writes for values of some other type. */
  private final Map<Term, DataType> written = new HashMap<>();

  ExactValues(SessionVariables variables, Collations collations) {
    this.variables = variables;
    this.collations = collations;
  }

  /** The surrogate for a term that is to be uploaded, or the term if it needs none. */
  Term of(Term term, Scope scope) {
    if (term.type().encoding() != Encoding.TEXT) {
      return term;
    } else if (term.type().name() == SqlType.JSON) {
      return variables.server().hasJsonType() ? noted(json(term), term) : textOfJson(term);
    }
    String charset = collations.of(term, scope).charset();
    return arrivesWhole(charset) ? term : noted(bytes(term, carrier(charset)), term);
  }

  /** For a reader that could not tell JSON from its text. */
  Term textOfJson(Term json) {
    return noted(unicode(json), json);
  }

  /** Like {@link Term#form}, of the exact value. */
  Term form(Term term, String pattern, DataType type, Scope scope) {
    boolean pulled = term.isPulled() || term.tableColumn().isPresent();
    return (pulled ? term : of(term, scope)).form(pattern, type);
  }

  /** An expression that must not be evaluated twice gives its surrogate, and the value follows. */
  Term evaluatedOnce(BackendCall term, Scope scope) {
    Term surrogate = term.type().name() == SqlType.JSON ? term : of(term, scope);
    return surrogate == term
        ? term
        : new BackendCall(
            term.toString(), term.type(), List.of(surrogate), only -> only.get(0), true);
  }

  /** Notes the type of the values that a term has as JSON text. */
  Term written(Term json, DataType values) {
    if (values.encoding() != Encoding.TEXT) {
      written.put(json, values);
    }
    return json;
  }

  /** The term that another stands in for, or that term itself. */
  Term original(Term sent) {
    return originals.getOrDefault(sent, sent);
  }

  /** The character set of a surrogate. Dormer's own separators must be valid in it. */
  static String carrier(String charset) {
    return charset.matches("ucs2|utf16.*|utf32") ? UNICODE : charset;
  }

  /**
   * Other sets have codes without a character, or two for one, or Java maps them otherwise than the
   * server.
   */
  boolean arrivesWhole(String charset) {
    String results = variables.resultsCharset();
    return switch (charset) {
      case UNICODE -> Set.of("", UNICODE).contains(results);
      case "utf8", "utf8mb3", "latin1" ->
          results.isEmpty() || results.startsWith("utf8") || results.equals(charset);
      default -> charset.equals("binary");
    };
  }

  private Term noted(Term surrogate, Term original) {
    if (surrogate != original) {
      originals.put(surrogate, original);
    }
    return surrogate;
  }

  private Term unicode(Term text) {
    return arrivesWhole(UNICODE) ? text : bytes(text, UNICODE);
  }

  private Term bytes(Term text, String charset) {
    return once(
        text,
        charset,
        () ->
            text.madeFrom(ofTexts(part -> bytes(part, charset)))
                .orElseGet(() -> converted(text, charset)));
  }

  /** Unlike CAST, CONVERT never gives NULL for a value that exceeds a packet. */
  private Term converted(Term text, String charset) {
    String pattern = "CONVERT(CONVERT({} USING " + charset + ") USING binary)";
    if (text.isPulled()) {
      return text.form(pattern, MySqlTypes.BYTES);
    } else if (text instanceof BackendCall remote) {
      return remote.within(pattern, MySqlTypes.BYTES);
    }
    // The column of a finished recursion has only the surrogate that it was given at its start.
    return originals.keySet().stream()
        .filter(surrogate -> original(surrogate) == text)
        .findAny()
        .orElse(text)
        .form(pattern, MySqlTypes.BYTES);
  }

  private Term json(Term term) {
    return once(
        term,
        JSON,
        () -> {
          DataType values = written.get(term);
          if (values != null) {
            return TypedJson.ofValues(term, values);
          }
          return term.madeFrom(ofTexts(this::json))
              .orElseGet(
                  () ->
                      term.type().name() == SqlType.JSON
                          ? TypedJson.ofDocuments(term, unicode(term))
                          : unicode(term));
        });
  }

  private static UnaryOperator<Term> ofTexts(UnaryOperator<Term> change) {
    return part -> part.type().encoding() == Encoding.TEXT ? change.apply(part) : part;
  }

  private Term once(Term term, String form, Supplier<Term> making) {
    List<Object> key = List.of(term, form);
    Term surrogate = surrogates.get(key);
    if (surrogate == null) {
      surrogate = making.get();
      surrogates.put(key, surrogate);
    }
    return surrogate;
  }
}
