package org.dormer.rewriter.dialect.mysql.isolation;

import java.util.List;
import java.util.function.Predicate;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Probes;
import org.dormer.rewriter.dialect.mysql.isolation.Catalog.Table;
import org.dormer.rewriter.syntax.Command;
import org.dormer.rewriter.syntax.From;
import org.dormer.rewriter.syntax.Outline;
import org.dormer.rewriter.syntax.SqlEditor;

/**
 * Locks the rows that a write reads. Its own target is locked exclusively from the start: a client
 * that waited behind a shared lock would deadlock with the write when that asked for more.
 */
record RowLocks(TableAccess access, SessionState session) {
  /**
   * Whether InnoDB would lock what this statement reads. Below REPEATABLE READ it does not for
   * INSERT ... SELECT, CREATE TABLE or a one-table UPDATE.
   */
  static boolean areNative(Command.Write write, IsolationLevel level) {
    return switch (write.verb()) {
      case ASSIGN -> false;
      case DELETE -> true;
      case CREATE_TABLE -> level.isRepeatable();
      case INSERT -> level.isRepeatable() || write.source() == null;
      case UPDATE -> level.isRepeatable() || From.parse(write.tables()) instanceof From.Join;
    };
  }

  Sql addTo(Sql query) {
    return addTo(query, this::isExclusive);
  }

  /** CREATE TABLE allows its query no exclusive lock. */
  Sql shared(Sql query) {
    return addTo(query, names -> false);
  }

  /** A locking clause covers one SELECT, so each of them gets one. */
  private Sql addTo(Sql query, Predicate<List<TableName>> exclusive) {
    SqlEditor editor = new SqlEditor(query, session.grammar());
    for (Outline select : Outline.selects(editor.all())) {
      List<TableName> names =
          select.tables().stream().map(table -> TableName.of(table.source())).toList();
      if (!names.isEmpty()) {
        editor.insertAt(
            select.span().to(), exclusive.test(names) ? " FOR UPDATE" : " LOCK IN SHARE MODE");
      }
    }
    return editor.result();
  }

  /** For that, MySQL 8 wants the right to change every table of the SELECT. */
  private boolean isExclusive(List<TableName> names) {
    List<Table> tables = access.catalog().find(names);
    long targets =
        tables.stream().filter(table -> table.lockable() && access.changes(table)).count();
    return targets > 0 && (targets == names.size() || !session.mySql8());
  }

  /** No clause reaches into a view that the server stores, so the whole table is locked. */
  static void lockAll(Table table, Backend backend) {
    Probes.first(
        backend,
        Sql.words("SELECT COUNT(*) FROM", table.name().sql(), "USE INDEX () LIMIT 1 FOR UPDATE"),
        List.of(ProbeTypes.NUMBER));
  }
}
