package org.dormer.rewriter.backend;

/**
 * A database, as JDBC's {@code DatabaseMetaData} reports it.
 *
 * @param quote what stands around a quoted name
 */
public record Product(String name, String version, String quote, NameCase nameCase) {
  /** How the database stores a name that has no quotes. */
  public enum NameCase {
    UPPER,
    LOWER,
    /** As it is written. Letter case then does not tell names apart. */
    MIXED
  }

  /** A database that takes names as MySQL and SQLite do. */
  public Product(String name, String version) {
    this(name, version, "`", NameCase.MIXED);
  }
}
