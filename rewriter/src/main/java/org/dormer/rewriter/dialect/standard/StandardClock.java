package org.dormer.rewriter.dialect.standard;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.dormer.evaluator.column.Batch;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Clock;
import org.dormer.rewriter.dialect.Probes;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.Token;
import org.dormer.rewriter.syntax.Tokens;

/**
 * Derby and HSQLDB are asked the time once, and get it back in each text. H2 keeps one time for a
 * whole transaction by itself.
 */
record StandardClock(Span statement, StandardTypes types) implements Clock {
  private static final Set<String> WORDS =
      Grammar.words("CURRENT_DATE CURRENT_TIME CURRENT_TIMESTAMP");
  private static final Set<String> AFTER_CURRENT = Grammar.words("DATE TIME TIMESTAMP");
  private static final Set<String> HSQLDB_WORDS = Grammar.words("LOCALTIME LOCALTIMESTAMP");
  private static final Set<String> HSQLDB_FUNCTIONS = Grammar.words("NOW CURDATE CURTIME");

  static Clock of(Span statement, StandardTypes types) {
    StandardClock clock = new StandardClock(statement, types);
    boolean known = types.engine() == Engine.DERBY || types.engine() == Engine.HSQLDB;
    return known && !clock.readings(statement).isEmpty() ? clock : RUNNING;
  }

  @Override
  public <T> T stoppedFor(Function<Backend, T> work, Backend backend, boolean readsAgain) {
    if (!readsAgain) {
      return work.apply(backend);
    }
    Map<String, String> literals = ask(backend);
    return work.apply(Clock.rewriting(backend, text -> replace(text, literals)));
  }

  private Sql replace(Sql text, Map<String, String> literals) {
    List<Sql.Edit> edits = new ArrayList<>();
    for (Span reading : readings(new Tokens(text.text(), statement.tokens().grammar()).all())) {
      String literal = literals.get(reading.text());
      if (literal != null) {
        edits.add(new Sql.Edit(reading.first().start(), reading.last().end(), Sql.of(literal)));
      }
    }
    return text.edit(edits);
  }

  /** A constant of the same type for each reading of the statement, by its text. */
  private Map<String, String> ask(Backend backend) {
    List<String> readings = readings(statement).stream().map(Span::text).distinct().toList();
    DataType text = types.longestText();
    List<Sql> casts = readings.stream().map(reading -> types.cast(reading, text)).toList();
    Batch times =
        Probes.first(
                backend,
                StandardConstants.select(Sql.join(", ", casts)),
                Collections.nCopies(casts.size(), text))
            .orElseThrow();
    Map<String, String> literals = new HashMap<>();
    for (int i = 0; i < readings.size(); i++) {
      String reading = readings.get(i);
      String time = "'" + times.column(i).text(0) + "'";
      literals.put(
          reading, types.cast(time, StandardConstants.type(Sql.of(reading), backend)).text());
    }
    return literals;
  }

  private List<Span> readings(Span text) {
    List<Span> readings = new ArrayList<>();
    for (int i = text.from(); i < text.to(); i++) {
      Span reading = new Span(text.tokens(), i, end(text.tokens(), i));
      if (!reading.isEmpty()) {
        readings.add(reading);
      }
    }
    return readings;
  }

  /** The index after the reading that starts at one; the same index if none does. */
  private int end(Tokens tokens, int index) {
    Token word = tokens.get(index);
    Token next = tokens.get(index + 1);
    if (types.engine() == Engine.DERBY) {
      return index
          + (word.isAny(WORDS) ? 1 : word.is("CURRENT") && next.isAny(AFTER_CURRENT) ? 2 : 0);
    } else if (word.isAny(WORDS) || word.isAny(HSQLDB_WORDS)) {
      return next.is("(") ? tokens.after(index + 1) : index + 1;
    }
    return word.isAny(HSQLDB_FUNCTIONS) && next.is("(") && tokens.get(index + 2).is(")")
        ? index + 3
        : index;
  }
}
