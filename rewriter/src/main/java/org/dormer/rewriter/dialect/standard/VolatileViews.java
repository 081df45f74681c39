package org.dormer.rewriter.dialect.standard;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.Tokens;

/** The views of H2 and HSQLDB whose rows differ from one read to the next with no write between. */
final class VolatileViews {
  private static final DataType TEXT = DataType.of(SqlType.VARCHAR, 1 << 20, 0);
  private static final Set<String> TIMES =
      Grammar.words("CURRENT_TIME CURRENT_TIMESTAMP LOCALTIME LOCALTIMESTAMP NOW CURTIME SYSDATE");

  private VolatileViews() {}

  /** Their names, whatever their schemas. */
  static List<String> names(StandardTransactions transactions, Backend backend) {
    Map<Span, String> views = definitions(transactions, backend);
    List<String> names = new ArrayList<>();
    for (int known = -1; known < names.size(); ) {
      known = names.size();
      views.forEach(
          (text, name) -> {
            boolean changes =
                transactions.isVolatile().test(text)
                    || text.stream().anyMatch(token -> token.isAny(TIMES))
                    || names.stream().anyMatch(text::mentions);
            if (changes && !names.contains(name)) {
              names.add(name);
            }
          });
    }
    return names;
  }

  private static Map<Span, String> definitions(StandardTransactions transactions, Backend backend) {
    Map<Span, String> views = new HashMap<>();
    if (transactions.engine().isH2() || transactions.engine() == Engine.HSQLDB) {
      Sql query =
          Sql.of(
              "SELECT VIEW_DEFINITION, TABLE_NAME FROM INFORMATION_SCHEMA.VIEWS"
                  + " WHERE VIEW_DEFINITION IS NOT NULL AND TABLE_SCHEMA <> 'INFORMATION_SCHEMA'");
      try (Rows rows = backend.probe(query, List.of(TEXT, TEXT))) {
        for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
          for (int row = 0; row < batch.size(); row++) {
            Span text = new Tokens(batch.column(0).text(row), transactions.grammar()).all();
            views.put(text, batch.column(1).text(row));
          }
        }
      }
    }
    return views;
  }
}
