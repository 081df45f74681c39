package org.dormer.rewriter.plan;

import org.apache.calcite.sql.type.AbstractSqlType;
import org.apache.calcite.sql.type.SqlTypeName;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.SqlType;

/** A type of the backend's, as Calcite sees it. Any field may be NULL after an outer join. */
final class PlanType extends AbstractSqlType {
  static final PlanType BOOLEAN = new PlanType(DataType.of(SqlType.BOOLEAN, 1, 0));

  private final DataType type;

  PlanType(DataType type) {
    super(nearest(type), true, null);
    this.type = type;
    computeDigest();
  }

  private static SqlTypeName nearest(DataType type) {
    return switch (type.name()) {
      case NULL -> SqlTypeName.NULL;
      case BOOLEAN -> SqlTypeName.BOOLEAN;
      case TINYINT -> SqlTypeName.TINYINT;
      case SMALLINT, YEAR -> SqlTypeName.SMALLINT;
      case MEDIUMINT, INT -> SqlTypeName.INTEGER;
      case BIGINT, BIT -> SqlTypeName.BIGINT;
      case DECIMAL, DECFLOAT -> SqlTypeName.DECIMAL;
      case FLOAT -> SqlTypeName.REAL;
      case DOUBLE -> SqlTypeName.DOUBLE;
      case DATE, LOCAL_DATE -> SqlTypeName.DATE;
      case TIME, LOCAL_TIME -> SqlTypeName.TIME;
      case DATETIME, TIMESTAMP, LOCAL_TIMESTAMP -> SqlTypeName.TIMESTAMP;
      case CHAR -> SqlTypeName.CHAR;
      case VARCHAR, TEXT, ENUM, SET, JSON -> SqlTypeName.VARCHAR;
      case BINARY -> SqlTypeName.BINARY;
      case VARBINARY, BLOB -> SqlTypeName.VARBINARY;
      case GEOMETRY -> SqlTypeName.GEOMETRY;
      case PRINTED, OPAQUE -> SqlTypeName.OTHER;
      case DYNAMIC -> SqlTypeName.ANY;
    };
  }

  @Override
  public int getPrecision() {
    return (int) Math.min(Integer.MAX_VALUE, type.precision());
  }

  @Override
  public int getScale() {
    return type.scale();
  }

  @Override
  protected void generateTypeString(StringBuilder text, boolean withDetail) {
    text.append(type.shownName()).append('(').append(type.precision()).append(", ");
    text.append(type.scale()).append(type.unsigned() ? ") UNSIGNED" : ")");
  }
}
