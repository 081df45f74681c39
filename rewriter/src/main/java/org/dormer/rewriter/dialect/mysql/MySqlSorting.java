package org.dormer.rewriter.dialect.mysql;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.dialect.SortingRules;
import org.jspecify.annotations.Nullable;

/** MySQL's sort is not stable, and compares only the first {@code max_sort_length} bytes. */
record MySqlSorting(SessionVariables variables) implements SortingRules {
  /**
   * A key that leaves ties in the order of reading, since UUID_SHORT rises with each call. RAND
   * adds nothing, but has the server compute it for each row of the join that it would make anyway.
   */
  private static final String AS_READ = ", UUID_SHORT() + (RAND() < 0)";

  /** The collations that give each character one weight, which is no longer than it can be. */
  private static final Pattern ONE_WEIGHT =
      Pattern.compile(".*_(general_ci|bin)|latin1_swedish_ci");

  private static final int CHARACTER_BYTES = 4;

  @Override
  public Optional<String> suffix(DataType type, @Nullable String collation) {
    boolean exact =
        collation == null
            ? type.encoding() != Encoding.TEXT && type.encoding() != Encoding.BYTES
            : (type.name() == SqlType.CHAR || type.name() == SqlType.VARCHAR)
                && type.precision() * weightBytes(collation) <= variables.maxSortLength();
    return exact ? Optional.of("") : Optional.empty();
  }

  private static int weightBytes(String collation) {
    return ONE_WEIGHT.matcher(collation).matches() ? CHARACTER_BYTES : MySqlKeys.WEIGHT_BYTES;
  }

  @Override
  public FirstRows firstRows(Sql query, String orderBy, String indexOrder) {
    boolean limitPicksIndex = variables.server().filtersByLimit() && query.text().contains("WHERE");
    return new FirstRows(
        Sql.words(query, orderBy, "LIMIT"),
        orderBy.isEmpty(),
        orderBy.isEmpty() || limitPicksIndex ? null : Sql.words(query, orderBy + AS_READ, "LIMIT"));
  }

  @Override
  public IndexUse indexUse(Sql query, Backend backend) {
    List<TableRead> reads = TableRead.of(query, variables.server(), backend);
    if (reads.stream().anyMatch(TableRead::storesRows)) {
      return IndexUse.NONE;
    }
    return reads.stream().allMatch(TableRead::readsOneTree) ? IndexUse.COVERING : IndexUse.ORDER;
  }

  @Override
  public List<String> explain(Sql query, Backend backend) {
    return TableRead.of(query, variables.server(), backend).stream()
        .map(TableRead::toString)
        .toList();
  }

  /** Where local times may repeat, the key of a TIMESTAMP is not the column itself. */
  @Override
  public boolean comparesAsItSorts(DataType type) {
    return switch (type.name()) {
      case TINYINT,
          SMALLINT,
          MEDIUMINT,
          INT,
          BIGINT,
          DECIMAL,
          DATE,
          DATETIME,
          TIMESTAMP,
          CHAR,
          VARCHAR ->
          true;
      case DOUBLE -> type.scale() >= DataType.FLOATING;

      default -> false;
    };
  }

  @Override
  public boolean scansLoosely() {
    return true;
  }

  @Override
  public String notDistinct() {
    return "<=>";
  }

  @Override
  public String orderedJoin() {
    return "STRAIGHT_JOIN";
  }

  @Override
  public String limit() {
    return "LIMIT";
  }
}
