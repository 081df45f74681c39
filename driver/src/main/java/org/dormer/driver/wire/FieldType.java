package org.dormer.driver.wire;

import org.dormer.rewriter.backend.SqlType;

/** The type codes of the protocol. */
public enum FieldType {
  OLD_DECIMAL(0, 0, SqlType.DECIMAL),
  TINY(1, 1, SqlType.TINYINT),
  SHORT(2, 2, SqlType.SMALLINT),
  LONG(3, 4, SqlType.INT),
  FLOAT(4, 4, SqlType.FLOAT),
  DOUBLE(5, 8, SqlType.DOUBLE),
  NULL(6, 0, SqlType.NULL),
  TIMESTAMP(7, 0, SqlType.TIMESTAMP),
  LONGLONG(8, 8, SqlType.BIGINT),
  INT24(9, 4, SqlType.MEDIUMINT),
  DATE(10, 0, SqlType.DATE),
  TIME(11, 0, SqlType.TIME),
  DATETIME(12, 0, SqlType.DATETIME),
  YEAR(13, 2, SqlType.YEAR),
  /** A date in 5.7's UNION, or one that 5.5 computes and sends as text in either protocol. */
  NEWDATE(14, 0, SqlType.DATE),
  VARCHAR(15, 0, SqlType.VARCHAR),
  BIT(16, 0, SqlType.BIT),
  VECTOR(242, 0, SqlType.BLOB),
  JSON(245, 0, SqlType.JSON),
  DECIMAL(246, 0, SqlType.DECIMAL),
  ENUM(247, 0, SqlType.ENUM),
  SET(248, 0, SqlType.SET),
  TINY_BLOB(249, 0, SqlType.TEXT),
  MEDIUM_BLOB(250, 0, SqlType.TEXT),
  LONG_BLOB(251, 0, SqlType.TEXT),
  BLOB(252, 0, SqlType.TEXT),
  VAR_STRING(253, 0, SqlType.VARCHAR),
  STRING(254, 0, SqlType.CHAR),
  GEOMETRY(255, 0, SqlType.GEOMETRY);

  private final int code;
  private final int width;
  private final SqlType sqlType;

  FieldType(int code, int width, SqlType sqlType) {
    this.code = code;
    this.width = width;
    this.sqlType = sqlType;
  }

  static FieldType of(int code) {
    for (FieldType type : values()) {
      if (type.code == code) {
        return type;
      }
    }
    throw new IllegalArgumentException("unknown MySQL type code " + code);
  }

  /** The code that a server sends for a type. */
  static FieldType of(SqlType type) {
    return switch (type) {
      case NULL -> NULL;
      case TINYINT -> TINY;
      case SMALLINT -> SHORT;
      case MEDIUMINT -> INT24;
      case INT -> LONG;
      case BIGINT -> LONGLONG;
      case DECIMAL -> DECIMAL;
      case BIT -> BIT;
      case YEAR -> YEAR;
      case FLOAT -> FLOAT;
      case DOUBLE -> DOUBLE;
      case DATE -> DATE;
      case DATETIME -> DATETIME;
      case TIMESTAMP -> TIMESTAMP;
      case TIME -> TIME;
      case CHAR, BINARY, ENUM, SET -> STRING;
      case VARCHAR, VARBINARY -> VAR_STRING;
      case TEXT, BLOB -> BLOB;
      case JSON -> JSON;
      case GEOMETRY -> GEOMETRY;
      default -> throw new IllegalArgumentException("MySQL has no type " + type);
    };
  }

  int code() {
    return code;
  }

  /** The bytes of a value in the binary protocol, or zero if each value states its length. */
  public int width() {
    return width;
  }

  /** The type, unless a column's flags or collation say otherwise. */
  SqlType sqlType() {
    return sqlType;
  }
}
