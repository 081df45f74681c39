package org.dormer.rewriter.dialect.mysql.isolation;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.Tokens;

/** The variables that a statement's expressions assign to. No rollback restores them. */
record UserVariables(List<String> names) {
  private static final String COPY = "@dormer_saved_";

  static UserVariables save(Span statement, Backend backend) {
    Tokens tokens = statement.tokens();
    UserVariables variables =
        new UserVariables(
            IntStream.range(statement.from() + 1, statement.to())
                .filter(i -> tokens.get(i).is(":="))
                .mapToObj(i -> tokens.at(i - 1).text())
                .filter(name -> name.startsWith("@") && !name.startsWith("@@"))
                .distinct()
                .toList());
    variables.set(i -> COPY + i + " = " + variables.names.get(i), backend);
    return variables;
  }

  void restore(Backend backend) {
    set(i -> names.get(i) + " = " + COPY + i, backend);
  }

  private void set(IntFunction<String> assignment, Backend backend) {
    if (!names.isEmpty()) {
      String all = IntStream.range(0, names.size()).mapToObj(assignment).collect(joining(", "));
      backend.execute(Sql.words("SET", all));
    }
  }
}
