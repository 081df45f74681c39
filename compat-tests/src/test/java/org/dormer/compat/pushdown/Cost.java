package org.dormer.compat.pushdown;

/**
 * What one execution has cost.
 *
 * @param pulls the rows that Dormer took from the backend
 * @param statements those that the backend ran or prepared
 * @param reads the rows that MySQL read from its tables, temporary ones too; zero on SQLite
 * @param kilobytes what MySQL sent; zero on SQLite
 */
record Cost(long pulls, long statements, long reads, long kilobytes) {
  boolean isWithin(Cost limit) {
    return pulls <= limit.pulls
        && statements <= limit.statements
        && reads <= limit.reads
        && kilobytes <= limit.kilobytes;
  }
}
