package org.dormer.proxy.gateway.catalog;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.dormer.proxy.gateway.catalog.Schema.Relation;
import org.dormer.proxy.gateway.statement.ClientStatement;
import org.dormer.proxy.gateway.statement.DatabaseKind;
import org.dormer.proxy.gateway.statement.TranslatedStatement;
import org.dormer.rewriter.syntax.Grammar;

/**
 * A query of information_schema. Tools send all manner of SQL for that, so the tables that it names
 * are built in an empty SQLite database, which then runs it.
 */
public final class CatalogQuery {
  private static final Set<String> QUERIES = Grammar.words("( SELECT WITH");
  private static final int SQLITE_ERROR = 1;

  private final TranslatedStatement translation;
  private final String database;
  private final Set<CatalogTable> tables;

  private CatalogQuery(ClientStatement statement, String database, Set<CatalogTable> tables)
      throws SQLException {
    translation =
        new TranslatedStatement(
            statement, DatabaseKind.SQLITE, new CatalogQueryTranslator(statement, database));
    this.database = database;
    this.tables = tables;
  }

  /** Empty unless the statement names some of the gateway's tables, and no other of that schema. */
  public static Optional<CatalogQuery> of(ClientStatement statement, String database)
      throws SQLException {
    Set<CatalogTable> tables = EnumSet.noneOf(CatalogTable.class);
    for (int i = 0; i < statement.size(); i++) {
      if (CatalogQueryTranslator.isQualifier(statement, i)) {
        Optional<CatalogTable> table = CatalogTable.named(statement.get(i + 2).text());
        if (table.isEmpty()) {
          return Optional.empty();
        }
        tables.add(table.get());
      }
    }
    if (tables.isEmpty() || !statement.get(0).isAny(QUERIES)) {
      return Optional.empty();
    }
    return Optional.of(new CatalogQuery(statement, database, tables));
  }

  public TranslatedStatement translation() {
    return translation;
  }

  /** Builds the tables in {@code scratch}, which is read-only afterwards. */
  public void load(Schema schema, Connection scratch) throws SQLException {
    List<Relation> relations = schema.relations();
    CatalogRows rows =
        new CatalogRows(
            database,
            relations,
            tables.stream().anyMatch(CatalogTable::needsDefinitions)
                ? define(relations, schema)
                : List.of());
    scratch.setAutoCommit(false);
    try (Statement statement = scratch.createStatement()) {
      for (CatalogTable table : tables) {
        statement.execute(
            table.columns().stream()
                .map(column -> "`" + column + "` COLLATE NOCASE")
                .collect(Collectors.joining(", ", "CREATE TABLE " + table + " (", ")")));
        insert(rows.of(table), table, scratch);
      }
      statement.execute("PRAGMA query_only = true");
    }
  }

  private static List<TableDefinition> define(List<Relation> relations, Schema schema)
      throws SQLException {
    List<TableDefinition> definitions = new ArrayList<>();
    for (Relation relation : relations) {
      try {
        definitions.add(schema.define(relation));
      } catch (SQLException e) {
        // A view of a table that is gone, or a table of a missing module, must not hide the rest.
        if (!(schema instanceof SqliteSchema) || e.getErrorCode() != SQLITE_ERROR) {
          throw e;
        }
      }
    }
    return definitions;
  }

  private static void insert(List<CatalogRows.Row> rows, CatalogTable table, Connection scratch)
      throws SQLException {
    List<String> columns = table.columns();
    String marks = String.join(", ", Collections.nCopies(columns.size(), "?"));
    try (PreparedStatement insert =
        scratch.prepareStatement("INSERT INTO " + table + " VALUES (" + marks + ")")) {
      for (CatalogRows.Row row : rows) {
        for (int i = 0; i < columns.size(); i++) {
          insert.setObject(i + 1, row.get(columns.get(i)));
        }
        insert.addBatch();
      }
      insert.executeBatch();
    }
  }
}
