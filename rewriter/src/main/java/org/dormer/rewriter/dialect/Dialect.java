package org.dormer.rewriter.dialect;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.dormer.evaluator.store.RowStore;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.syntax.Command;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Problem;

/** What is known of a backend whatever its session has set. */
public interface Dialect {
  /** Whether the backend computes this itself. */
  boolean supports(Feature feature);

  /** Whether a feature that the backend has gives the modern engine's answers, and no crash. */
  default boolean isReliable(Feature feature) {
    return true;
  }

  /** Whether no statement is taken from this backend, in any mode. */
  default boolean passesEverything() {
    return false;
  }

  /** Probes the backend before a statement is taken from it. True if that may change any answer. */
  default boolean learn(Backend backend) {
    return false;
  }

  /** Whether a statement passes through although it uses what the backend is not known to have. */
  default boolean leavesToBackend(String sql, Backend backend) {
    return false;
  }

  /**
   * Grammars that between them cover every way in which a session may find strings and comments.
   */
  List<Grammar> possibleGrammars();

  /**
   * Reads the session's current settings.
   *
   * @param isolationUnknown whether its transaction may have a lower isolation level than they show
   */
  DialectSettings settings(Backend backend, boolean isolationUnknown);

  /**
   * The one probe that {@link #settings} sends, for a backend that takes requests in a pipeline.
   */
  default Optional<Sql> settingsProbe() {
    return Optional.empty();
  }

  /** Asks the session how it reads a text now. */
  default Grammar currentGrammar(Backend backend) {
    return settings(backend, false).grammar();
  }

  /** A backend as plans are to see it, without what this release misreports. */
  default Backend corrected(Backend backend) {
    return backend;
  }

  /** The columns of a result, with what only its values can tell of them. */
  default List<Column> fitted(List<Column> columns, RowStore rows) {
    return columns;
  }

  /** Takes the locks that a write cannot get once its planning has read from the backend. */
  default void beforePlanning(Supplier<Command.Body> statement, Backend backend) {}

  default SchemaVersions schemaVersions() {
    return SchemaVersions.UNVERSIONED;
  }

  /**
   * Whether an error without a telling SQLSTATE means that the database had no time for a query.
   */
  default boolean isBusy(SQLException error) {
    return false;
  }

  /** The error that the modern release would report. */
  SQLException error(Problem problem, String message);

  /** A query after which FOUND_ROWS() gives this count, if the backend has that function. */
  Optional<Sql> foundRowsQuery(long count);
}
