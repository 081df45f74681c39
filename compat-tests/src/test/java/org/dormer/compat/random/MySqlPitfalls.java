package org.dormer.compat.random;

import java.util.List;
import java.util.regex.Pattern;

/** The SELECTs that MySQL 8.4.2 answers wrongly, and those that Dormer refuses by design. */
final class MySqlPitfalls {
  private static final Pattern AGGREGATE = Pattern.compile("\\b(MIN|MAX|SUM|COUNT)\\(");
  private static final Pattern BITS_OF_KEY = Pattern.compile("BIT_\\w+\\(bucket\\)");
  private static final Pattern FRAME_BESIDE_ROW =
      Pattern.compile("FOLLOWING AND |PRECEDING AND [^()]* PRECEDING\\)");

  private MySqlPitfalls() {}

  /**
   * Under ROLLUP, {@code PARTITION BY bucket = COUNT(*)} puts the totals, for which it is NULL, in
   * one partition with other rows. And {@code ORDER BY MIN(an_enum)} can leave a row out of its own
   * default frame, which it does not over a derived table.
   */
  static boolean misreadsKey(Source source, String key) {
    return (source.isRolledUp() && key.contains("bucket") && AGGREGATE.matcher(key).find())
        || key.matches("(MIN|MAX)\\(\\S+_enum\\)");
  }

  static boolean anyIn(Select select, List<Outline> outlines) {
    return dropsDistinct(select, outlines)
        || ignoresFrame(select)
        || losesBitsOfRollupKey(select)
        || outlines.stream()
            .anyMatch(
                outline ->
                    readsRollupKeyOfAnotherRow(select, outline)
                        || keepsDuplicateGroups(select, outline)
                        || keepsScaleOfBranch(select, outline)
                        || takesWindowForNull(select, outline)
                        || handsBackZeroDate(outline));
  }

  /**
   * {@code SELECT DISTINCT RANK() OVER () IS NULL} gives a 0 for every row: the test folds to a
   * constant, and with only constants selected the DISTINCT is lost.
   */
  private static boolean dropsDistinct(Select select, List<Outline> outlines) {
    return select.distinct()
        && select.outputs().size() == outlines.size()
        && outlines.stream().allMatch(Outline::testsCallForNull);
  }

  /** {@code bucket + RANK() OVER (ORDER BY bucket)} is a number in the row where bucket is NULL. */
  private static boolean readsRollupKeyOfAnotherRow(Select select, Outline outline) {
    return select.source().isRolledUp() && outline.has("\\bbucket\\b");
  }

  /**
   * With ROLLUP or a COUNT(DISTINCT) in the query, {@code SELECT DISTINCT 1 + MAX(MIN(x)) OVER ()}
   * repeats equal rows. Folded text always has an expression around it, which its outline does not
   * show.
   */
  private static boolean keepsDuplicateGroups(Select select, Outline outline) {
    return select.distinct()
        && (select.source().isRolledUp() || select.sql().contains("COUNT(DISTINCT "))
        && (!outline.is(Outline.CALL) || outline.is("\\{FOLDED_TEXT}"));
  }

  /** Under ROLLUP, {@code BIT_OR(bucket) OVER ()} is NULL, which a bit aggregate never is. */
  private static boolean losesBitsOfRollupKey(Select select) {
    return select.source().isRolledUp() && BITS_OF_KEY.matcher(select.sql()).find();
  }

  /**
   * Under ROLLUP, a CASE of decimals can show 9 where the same query as a derived table shows
   * 9.000.
   */
  private static boolean keepsScaleOfBranch(Select select, Outline outline) {
    return select.source().isRolledUp()
        && outline.has("(THEN|ELSE) (\\{DECIMAL}|SUM\\(\\w+_integer)");
  }

  /** Without GROUP BY, {@code MAX(MAX(x)) OVER () IS NULL} is true whatever the maximum is. */
  private static boolean takesWindowForNull(Select select, Outline outline) {
    return select.source().isOneGroup() && outline.testsCallForNull();
  }

  /**
   * Without GROUP BY, the one group is in its frame even for {@code 2 FOLLOWING AND 3 FOLLOWING}.
   */
  private static boolean ignoresFrame(Select select) {
    return select.source().isOneGroup() && FRAME_BESIDE_ROW.matcher(select.sql()).find();
  }

  /**
   * Dormer compares zero dates and chooses among them. Any other operation around them may need the
   * backend, to which the default SQL mode lets no zero date be sent.
   */
  private static boolean handsBackZeroDate(Outline outline) {
    String date = "\\{ZERO_DATE}|[\\w.]+_zero_date";
    return outline.has("\\{ZERO_DATE}|THEN \\S+_zero_date")
        && !outline.is("(" + date + "|COALESCE|CASE|WHEN|THEN|ELSE|END|IS NULL|MIN|MAX|[(), =<])+");
  }
}
