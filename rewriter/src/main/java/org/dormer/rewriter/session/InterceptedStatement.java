package org.dormer.rewriter.session;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.dormer.evaluator.spill.Workspace;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.dialect.Dialect;
import org.dormer.rewriter.dialect.DialectSettings;
import org.dormer.rewriter.session.cache.PlannedStatement;
import org.dormer.rewriter.session.cache.SessionPlans;
import org.dormer.rewriter.syntax.Command;
import org.dormer.rewriter.syntax.StatementTemplate;
import org.dormer.rewriter.syntax.Tokens;

/** A statement that Dormer runs, on one session. */
final class InterceptedStatement {
  private final String sql;
  private final int parameterCount;
  private final Routing session;

  /** By the grammar of the latest execution. */
  private StatementTemplate template;

  InterceptedStatement(String sql, Tokens tokens, Routing session) {
    this.sql = sql;
    this.parameterCount = tokens.parameterCount();
    this.session = session;
    this.template = templateOf(tokens);
  }

  private static StatementTemplate templateOf(Tokens tokens) {
    return SessionPlans.isWorthCaching(tokens.code())
        ? StatementTemplate.of(tokens)
        : StatementTemplate.verbatim(tokens);
  }

  int parameterCount() {
    return parameterCount;
  }

  Dialect dialect() {
    return session.dialect();
  }

  SessionPlans plans() {
    return session.plans();
  }

  /** Does one execution's work with a plan for the current tables, settings and parameter types. */
  <T> T withPlan(Backend backend, long maxRows, BiFunction<PlannedStatement, Backend, T> work)
      throws SQLException {
    return Errors.translate(dialect(), () -> planAndRun(backend, maxRows, work));
  }

  private <T> T planAndRun(
      Backend backend, long maxRows, BiFunction<PlannedStatement, Backend, T> work) {
    Backend corrected = dialect().corrected(backend);
    // Under another sql_mode, a backslash could make code of what is meant as a string.
    Optional<T> result =
        sql.indexOf('\\') < 0
            ? plans().useKnown(template, () -> settings(backend), maxRows, corrected, work)
            : Optional.empty();
    if (result.isPresent()) {
      return result.get();
    }
    DialectSettings settings = settings(backend);
    if (!settings.grammar().equals(template.grammar())) {
      template = templateOf(new Tokens(sql, settings.grammar()));
    }
    return plans().use(template, settings, maxRows, corrected, work);
  }

  private DialectSettings settings(Backend backend) {
    return dialect().settings(backend, session.isolationUnknown().getAsBoolean());
  }

  /** The columns of a plan, with the labels that this statement's text gives them. */
  List<Column> labelled(List<Column> columns) {
    return columns.stream()
        .map(column -> column.withLabel(template.label(column.label())))
        .toList();
  }

  /** See {@link Dialect#beforePlanning}. */
  void beforePlanning(Backend backend) throws SQLException {
    Supplier<Command.Body> body =
        () -> Command.parse(new Tokens(sql, dialect().possibleGrammars().get(0))).body();
    Errors.translate(
        dialect(),
        () -> {
          dialect().beforePlanning(body, backend);
          return this;
        });
  }

  Workspace workspace(Runnable checkpoint) {
    return session.settings().workspace(checkpoint);
  }
}
