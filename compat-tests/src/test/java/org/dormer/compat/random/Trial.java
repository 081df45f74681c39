package org.dormer.compat.random;

import static java.util.stream.Collectors.joining;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.dormer.compat.Answer;

/** One statement on one dataset, through one kind of JDBC statement. */
record Trial(Dataset dataset, Generated statement, boolean prepared) {
  /** For a write, the table afterwards, with the update count as a last label. */
  Answer answer(Connection connection) throws SQLException {
    String sql = statement.sql();
    if (statement.contents() != null) {
      int count = write(connection);
      Answer table = Answer.of(connection, statement.contents());
      if (table.types().isEmpty() && sql.startsWith("CREATE")) {
        return table; // sqlite-jdbc reports the count of an earlier statement.
      }
      List<String> labels =
          Stream.concat(table.labels().stream(), Stream.of(count + " rows written")).toList();
      return new Answer(labels, table.types(), table.rows());
    }
    return prepared
        ? Answer.ofPrepared(
            connection, Parameters.withPlaceholders(sql), Parameters.values(sql).toArray())
        : Answer.of(connection, Parameters.inlined(sql));
  }

  Trial forOracle() {
    return new Trial(dataset, statement.forOracle(), prepared);
  }

  Stream<Trial> simpler() {
    return Stream.of(
            prepared ? Stream.of(new Trial(dataset, statement, false)) : Stream.<Trial>empty(),
            statement.simpler().map(other -> new Trial(dataset, other, prepared)),
            dataset
                .simpler(statement.reset() + statement.sql())
                .map(other -> new Trial(other, statement, prepared)))
        .flatMap(trials -> trials);
  }

  /** The set-up, ready to paste into a SQL client. */
  String setUp(Grammar grammar) {
    return Stream.concat(dataset.setUp(grammar).stream(), statement.reset().stream())
        .collect(joining(";\n", "", ";"));
  }

  String query() {
    String sql = statement.sql();
    return prepared
        ? "-- prepared, with %s%n%s;"
            .formatted(Parameters.values(sql), Parameters.withPlaceholders(sql))
        : Parameters.inlined(sql) + ";";
  }

  private int write(Connection connection) throws SQLException {
    String sql = statement.sql();
    try (Statement plain = connection.createStatement()) {
      for (String step : statement.reset()) {
        plain.execute(step);
      }
      if (!prepared) {
        return plain.executeUpdate(Parameters.inlined(sql));
      }
    }
    try (PreparedStatement bound = connection.prepareStatement(Parameters.withPlaceholders(sql))) {
      List<Object> values = Parameters.values(sql);
      for (int i = 0; i < values.size(); i++) {
        bound.setObject(i + 1, values.get(i));
      }
      return bound.executeUpdate();
    }
  }
}
