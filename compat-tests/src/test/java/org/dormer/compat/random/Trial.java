package org.dormer.compat.random;

import static java.util.stream.Collectors.joining;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.dormer.compat.Answer;

/** One query on one dataset, through one kind of statement. */
record Trial(Dataset dataset, Select select, boolean prepared) {
  Answer answer(Connection connection) throws SQLException {
    String sql = select.sql();
    return prepared
        ? Answer.ofPrepared(
            connection, Parameters.withPlaceholders(sql), Parameters.values(sql).toArray())
        : Answer.of(connection, Parameters.inlined(sql));
  }

  Stream<Trial> simpler() {
    return Stream.of(
            prepared ? Stream.of(new Trial(dataset, select, false)) : Stream.<Trial>empty(),
            select.simpler().map(other -> new Trial(dataset, other, prepared)),
            dataset.simpler(select.sql()).map(other -> new Trial(other, select, prepared)))
        .flatMap(trials -> trials);
  }

  /** The set-up, ready to paste into a SQL client. */
  String setUp(Grammar grammar) {
    return dataset.setUp(grammar).stream().collect(joining(";\n", "", ";"));
  }

  String query() {
    String sql = select.sql();
    return prepared
        ? "-- prepared, with %s%n%s;"
            .formatted(Parameters.values(sql), Parameters.withPlaceholders(sql))
        : Parameters.inlined(sql) + ";";
  }
}
