package org.dormer.rewriter.backend;

/**
 * A type with its parameters.
 *
 * @param precision the digits of a DECIMAL, the bits of a BIT, the characters or bytes of a string,
 *     and the display width of anything else
 * @param scale digits after the point, also of seconds; {@link #FLOATING} for a FLOAT or DOUBLE
 *     that shows all it has; zero for strings
 * @param declared what a standard backend calls the type; empty if Dormer chose it
 */
public record DataType(
    SqlType name,
    long precision,
    int scale,
    boolean unsigned,
    boolean zerofill,
    boolean nullable,
    String declared) {
  /** The scale of an approximate number that is not rounded for display. */
  public static final int FLOATING = 31;

  public static final DataType DYNAMIC = of(SqlType.DYNAMIC, 0, 0);

  public DataType(
      SqlType name,
      long precision,
      int scale,
      boolean unsigned,
      boolean zerofill,
      boolean nullable) {
    this(name, precision, scale, unsigned, zerofill, nullable, "");
  }

  /** A signed type that allows NULL. */
  public static DataType of(SqlType name, long precision, int scale) {
    return new DataType(name, precision, scale, false, false, true);
  }

  public Encoding encoding() {
    return name.encoding();
  }

  /** What messages call the type. */
  public String shownName() {
    return declared.isEmpty() ? name.name() : declared;
  }

  public DataType withNullable(boolean allowed) {
    return new DataType(name, precision, scale, unsigned, zerofill, allowed, declared);
  }

  public DataType withPrecision(long other) {
    return new DataType(name, other, scale, unsigned, zerofill, nullable, declared);
  }

  public DataType asUnsigned() {
    return new DataType(name, precision, scale, true, zerofill, nullable, declared);
  }
}
