package org.dormer.rewriter.dialect.mysql.isolation;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Probes;
import org.dormer.rewriter.dialect.Transactions.Series;
import org.dormer.rewriter.syntax.Command;
import org.dormer.rewriter.syntax.Span;

/**
 * An INSERT in parts under a savepoint, for an account that cannot gather the rows in a temporary
 * table. Triggers find the same LAST_INSERT_ID() in each part, and the first new key is left in it.
 */
final class InsertSeries implements Series {
  private static final Set<String> OF_THIS_STATEMENT = Set.of("LAST_INSERT_ID", "RAND");

  private final Backend backend;
  private final BigInteger keyBefore;
  private Optional<BigInteger> firstKey;

  private InsertSeries(BigInteger nextKey, Backend backend) {
    this.backend = backend;
    keyBefore = lastKey();
    // Such a key would not show as a change.
    firstKey = Optional.of(nextKey).filter(key -> key.signum() > 0 && key.equals(keyBefore));
    backend.execute(Sql.of("SAVEPOINT dormer_series"));
  }

  /** Empty if the table has no transactions, or if ON DUPLICATE KEY UPDATE would see the parts. */
  static Optional<Series> begin(Command.Write write, Backend backend) {
    Span tail = write.span().after(requireNonNull(write.source()).span());
    if (tail.calls(OF_THIS_STATEMENT::contains)) {
      return Optional.empty();
    }
    Sql nextKey =
        Sql.words(
            "SELECT IFNULL(AUTO_INCREMENT, 0)",
            TableName.of(write.target()).rowIn("TABLES", "TABLE"),
            "AND ENGINE = 'InnoDB' LIMIT 1");
    return Probes.first(backend, nextKey, List.of(ProbeTypes.NUMBER))
        .map(row -> new InsertSeries(row.column(0).wide(0), backend));
  }

  /** InnoDB reserves 1, 2, 4, ... keys at a time, and would leave a gap for those not used. */
  @Override
  public int size(int available) {
    return Integer.highestOneBit(available + 1) - 1;
  }

  @Override
  public void sent() {
    if (firstKey.isEmpty()) {
      firstKey = Optional.of(lastKey()).filter(key -> !key.equals(keyBefore));
    }
    setLastKey(keyBefore);
  }

  @Override
  public void end(boolean keep) {
    setLastKey(keep ? firstKey.orElse(keyBefore) : keyBefore);
    if (!keep) {
      backend.execute(Sql.of("ROLLBACK TO SAVEPOINT dormer_series"));
    }
    backend.execute(Sql.of("RELEASE SAVEPOINT dormer_series"));
  }

  private BigInteger lastKey() {
    return Probes.value(backend, Sql.of("LAST_INSERT_ID()"), ProbeTypes.NUMBER).wide(0);
  }

  private void setLastKey(BigInteger key) {
    backend.execute(Sql.of("DO LAST_INSERT_ID(" + key + ")"));
  }
}
