package org.dormer.rewriter.dialect.standard;

import java.util.Optional;
import org.dormer.rewriter.backend.Product;
import org.dormer.rewriter.dialect.Version;
import org.dormer.rewriter.syntax.Token;

/**
 * What neither metadata nor a harmless probe can tell of a database. One that Dormer has not met
 * gets modest limits and the standard's own statements.
 */
public enum Engine {
  /** It compiles each new text to bytecode, and recurses over the rows of a VALUES list. */
  DERBY(31, 32_672, 64, 1_000),
  HSQLDB(100, 16 << 20, 128, 2_000),
  /** UCanAccess, which mirrors an Access file in HSQLDB. */
  ACCESS(100, 16 << 20, 128, 2_000),
  /** It compares all parameters of a subquery with their last values, for each outer row. */
  H2_1(100, 16 << 20, 256, 1_000),
  H2_2(100, 16 << 20, 256, 1_000),
  OTHER(38, 4_000, 64, 2_000);

  final int maxDigits;
  final int maxCharacters;

  /** The rows that go in one statement, if they may go in several. */
  final int quickRows;

  /** The most values that one statement is given. */
  final int maxValues;

  Engine(int maxDigits, int maxCharacters, int quickRows, int maxValues) {
    this.maxDigits = maxDigits;
    this.maxCharacters = maxCharacters;
    this.quickRows = quickRows;
    this.maxValues = maxValues;
  }

  public static Engine of(Product product) {
    return switch (product.name()) {
      case "Apache Derby" -> DERBY;
      case "HSQL Database Engine" -> HSQLDB;
      case "H2" -> Version.parse(product.version()) < 2_00_00 ? H2_1 : H2_2;
      default -> Token.fold(product.name()).startsWith("UCANACCESS") ? ACCESS : OTHER;
    };
  }

  public boolean isH2() {
    return this == H2_1 || this == H2_2;
  }

  /** Whether the scale that is reported for a computed decimal is that of its values. */
  public boolean reportsComputedScales() {
    return this != H2_1 && this != OTHER;
  }

  /** Whether a transaction is known to go on after a statement has failed. */
  public boolean survivesFailures() {
    return this != OTHER;
  }

  /** Whether two columns of one type may have different collations. */
  boolean hasColumnCollations() {
    return this == HSQLDB || this == OTHER;
  }

  /** The rows for the user's statement triggers; on H2, for all. UCanAccess has only its own. */
  Optional<String> statementTriggers() {
    return switch (this) {
      case DERBY -> Optional.of("SYS.SYSTRIGGERS WHERE TYPE = 'S'");
      case HSQLDB ->
          Optional.of("INFORMATION_SCHEMA.TRIGGERS WHERE ACTION_ORIENTATION = 'STATEMENT'");
      case H2_1, H2_2 -> Optional.of("INFORMATION_SCHEMA.TRIGGERS");
      case ACCESS, OTHER -> Optional.empty();
    };
  }

  /** The statement that makes a temporary table within a transaction. */
  String createTemporary(String name, String columns) {
    String table = " TEMPORARY TABLE " + temporary(name) + " (" + columns + ") ON COMMIT ";
    return switch (this) {
      case DERBY -> "DECLARE GLOBAL" + table + "PRESERVE ROWS NOT LOGGED";
      case HSQLDB, ACCESS -> "DECLARE LOCAL" + table + "PRESERVE ROWS";
      case H2_1, H2_2 -> "CREATE LOCAL" + table + "DROP TRANSACTIONAL";
      case OTHER -> "CREATE LOCAL" + table + "DROP";
    };
  }

  /** Whether a temporary table needs a DROP. On H2 that would commit the caller's work. */
  boolean dropsTemporaries() {
    return !isH2() && this != OTHER;
  }

  /**
   * UCanAccess commits before a statement that starts with DROP, which its mirror does not need.
   */
  String dropTemporary(String name) {
    return (this == ACCESS ? "/* temporary */ " : "") + "DROP TABLE " + temporary(name);
  }

  /** How statements name a temporary table. */
  String temporary(String name) {
    return dropsTemporaries() ? "SESSION." + name : name;
  }
}
