package org.dormer.rewriter.backend;

/** The types that a backend reports. */
public enum SqlType {
  /** The type of a bare NULL. */
  NULL(Encoding.BYTES),
  TINYINT(Encoding.EXACT),
  SMALLINT(Encoding.EXACT),
  MEDIUMINT(Encoding.EXACT),
  INT(Encoding.EXACT),
  BIGINT(Encoding.EXACT),
  DECIMAL(Encoding.EXACT),
  BIT(Encoding.EXACT),
  YEAR(Encoding.EXACT),
  FLOAT(Encoding.REAL),
  DOUBLE(Encoding.REAL),
  DATE(Encoding.DATE_TIME),
  DATETIME(Encoding.DATE_TIME),
  TIMESTAMP(Encoding.DATE_TIME),
  TIME(Encoding.TIME),
  CHAR(Encoding.TEXT),
  VARCHAR(Encoding.TEXT),
  TEXT(Encoding.TEXT),
  ENUM(Encoding.TEXT),
  SET(Encoding.TEXT),
  JSON(Encoding.TEXT),
  BINARY(Encoding.BYTES),
  VARBINARY(Encoding.BYTES),
  BLOB(Encoding.BYTES),
  GEOMETRY(Encoding.BYTES),
  /** 0 or 1. */
  BOOLEAN(Encoding.EXACT),
  /** A decimal whose scale differs from value to value, as its digits. */
  DECFLOAT(Encoding.TEXT),
  /** This and the next two count nanoseconds from 1970, on a clock without zones. */
  LOCAL_DATE(Encoding.EXACT),
  LOCAL_TIME(Encoding.EXACT),
  LOCAL_TIMESTAMP(Encoding.EXACT),
  /** A type such as UUID, as the text from which the backend can CAST it again. */
  PRINTED(Encoding.TEXT),
  /** A type such as ARRAY, whose values Dormer cannot hold. */
  OPAQUE(Encoding.BYTES),
  /** Every SQLite column: the type belongs to each value. */
  DYNAMIC(Encoding.DYNAMIC);

  private final Encoding encoding;

  SqlType(Encoding encoding) {
    this.encoding = encoding;
  }

  public Encoding encoding() {
    return encoding;
  }
}
