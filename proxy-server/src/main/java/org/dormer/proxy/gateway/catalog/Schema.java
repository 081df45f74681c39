package org.dormer.proxy.gateway.catalog;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.dormer.proxy.gateway.statement.DatabaseKind;

/** The tables and views that a client can name without a qualifier. */
public interface Schema {
  record Relation(String name, boolean view) {
    public String type() {
      return view ? "VIEW" : "BASE TABLE";
    }
  }

  static Schema of(Connection connection, DatabaseKind databaseKind) {
    return databaseKind == DatabaseKind.SQLITE
        ? new SqliteSchema(connection)
        : new JdbcSchema(connection, databaseKind);
  }

  /** In the order of their names. */
  List<Relation> relations() throws SQLException;

  TableDefinition define(Relation relation) throws SQLException;

  /** Prefers the name that is spelled the same, but takes one in another case. */
  default Optional<Relation> find(String name) throws SQLException {
    List<Relation> alike =
        relations().stream().filter(relation -> relation.name().equalsIgnoreCase(name)).toList();
    return alike.stream()
        .filter(relation -> relation.name().equals(name))
        .findAny()
        .or(() -> alike.stream().findFirst());
  }
}
