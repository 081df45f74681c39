package org.dormer.rewriter.dialect.standard;

import java.util.EnumSet;
import java.util.Set;
import java.util.stream.IntStream;
import org.dormer.evaluator.column.Vector;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.backend.SqlType;

/** The types of a standard backend, and how CAST spells them. */
public record StandardTypes(Engine engine) {
  static final DataType BOOLEAN = DataType.of(SqlType.BOOLEAN, 1, 0);
  static final DataType BIGINT = DataType.of(SqlType.BIGINT, 19, 0);
  static final DataType DOUBLE = DataType.of(SqlType.DOUBLE, 53, DataType.FLOATING);
  static final DataType DECFLOAT = DataType.of(SqlType.DECFLOAT, 0, 0);

  private static final Set<SqlType> INTEGERS =
      EnumSet.of(SqlType.TINYINT, SqlType.SMALLINT, SqlType.INT, SqlType.BIGINT);
  private static final Set<SqlType> TEXTS = EnumSet.of(SqlType.CHAR, SqlType.VARCHAR, SqlType.TEXT);
  private static final Set<SqlType> TIMES =
      EnumSet.of(SqlType.LOCAL_DATE, SqlType.LOCAL_TIME, SqlType.LOCAL_TIMESTAMP);

  static boolean isInteger(DataType type) {
    return INTEGERS.contains(type.name());
  }

  /** Whether a type is that of exact numbers with one scale. */
  static boolean isFixed(DataType type) {
    return isInteger(type) || type.name() == SqlType.DECIMAL;
  }

  static boolean isReal(DataType type) {
    return type.encoding() == Encoding.REAL;
  }

  public static boolean isNumber(DataType type) {
    return isFixed(type) || isReal(type) || type.name() == SqlType.DECFLOAT;
  }

  public static boolean isText(DataType type) {
    return TEXTS.contains(type.name());
  }

  static boolean isTime(DataType type) {
    return TIMES.contains(type.name());
  }

  static boolean isLargeObject(DataType type) {
    return type.name() == SqlType.TEXT || type.name() == SqlType.BLOB;
  }

  static boolean isInterval(DataType type) {
    return type.name() == SqlType.PRINTED && type.declared().startsWith("INTERVAL ");
  }

  static long wholeDigits(DataType fixed) {
    return switch (fixed.name()) {
      case TINYINT -> 3;
      case SMALLINT -> 5;
      case INT -> 10;
      case BIGINT -> 19;
      default -> fixed.precision() - fixed.scale();
    };
  }

  DataType decimal(long wholeDigits, int scale) {
    long most = Math.max(engine.maxDigits, scale);
    return DataType.of(SqlType.DECIMAL, Math.max(1, Math.min(most, wholeDigits + scale)), scale);
  }

  DataType longestText() {
    return DataType.of(SqlType.VARCHAR, engine.maxCharacters, 0);
  }

  /** The value is a {@link Sql}, or something whose string form is plain SQL. */
  public Sql cast(Object value, DataType type) {
    return Sql.concat("CAST(", value, " AS ", spelling(type), ")");
  }

  String spelling(DataType type) {
    String declared = type.declared();
    return switch (type.name()) {
      case INT -> "INTEGER";
      case DECIMAL ->
          "DECIMAL(" + Math.max(type.precision(), type.scale()) + ", " + type.scale() + ")";
      // On H2 2, a DECIMAL without a scale has no digits after the point.
      case DECFLOAT ->
          engine == Engine.H2_2 ? "DECFLOAT" : declared.isEmpty() ? "DECIMAL" : declared;
      case FLOAT -> "REAL";
      case DOUBLE -> "DOUBLE PRECISION";
      case LOCAL_DATE -> "DATE";
      case LOCAL_TIME -> "TIME" + fraction(type);
      case LOCAL_TIMESTAMP -> "TIMESTAMP" + fraction(type);
      case CHAR, VARCHAR -> sized(text(type), type);
      case BINARY, VARBINARY -> sized(declared, type);
      case TEXT, BLOB -> declared.endsWith("LOB") ? sized(declared, type) : declared;
      case PRINTED -> engine == Engine.OTHER ? declared : withDigits(type);
      case OPAQUE -> declared;
      case NULL -> "INTEGER";
      default -> type.name().name();
    };
  }

  private String fraction(DataType type) {
    return engine == Engine.DERBY ? "" : "(" + type.scale() + ")";
  }

  /** By its bare name, a type has few digits of a second, and an interval only two in front. */
  private String withDigits(DataType printed) {
    String declared = printed.declared();
    if (!isInterval(printed)) {
      return declared.replace(" WITH ", fraction(printed) + " WITH ");
    } else if (declared.equals("INTERVAL SECOND")) {
      return declared + "(" + (engine.isH2() ? 18 : 12) + ", " + printed.scale() + ")";
    }
    return declared.replaceFirst("INTERVAL \\w+", "$0(" + (engine.isH2() ? 18 : 9) + ")")
        + (declared.endsWith("SECOND") ? fraction(printed) : "");
  }

  /** On H2 the type has the collation, and a plain VARCHAR may mean either. */
  private String text(DataType type) {
    if (!engine.isH2() || type.name() == SqlType.CHAR) {
      return type.name().name();
    }
    return type.declared().equals("VARCHAR_IGNORECASE") ? type.declared() : "VARCHAR_CASESENSITIVE";
  }

  /** The type to which these values can be CAST without a change. */
  public DataType holding(DataType type, Vector values) {
    if (engine == Engine.HSQLDB && isInterval(type)) {
      return asPrinted(type, values);
    }
    boolean unpadded =
        mayBeUnpadded(type)
            && IntStream.range(0, values.size())
                .anyMatch(
                    row ->
                        !values.isNull(row)
                            && (isText(type) ? values.text(row).length() : values.length(row))
                                < Math.max(1, type.precision()));
    return longEnough(unpadded ? varying(type) : type, values);
  }

  /** HSQLDB does not report the scale of an interval, but prints all its digits. */
  private static DataType asPrinted(DataType interval, Vector values) {
    int scale =
        IntStream.range(0, values.size())
            .filter(row -> !values.isNull(row))
            .map(row -> values.text(row).replaceFirst("[^.]*\\.?", "").length())
            .max()
            .orElse(interval.scale());
    return new DataType(
        SqlType.PRINTED, interval.precision(), scale, false, false, true, interval.declared());
  }

  /** A CAST would pad the empty literal, and what CASE says has one length on Derby and H2 2. */
  private boolean mayBeUnpadded(DataType type) {
    return switch (type.name()) {
      case CHAR -> engine == Engine.DERBY || engine == Engine.H2_2 || type.precision() == 0;
      case BINARY -> engine == Engine.DERBY;
      default -> false;
    };
  }

  private static DataType varying(DataType fixed) {
    return isText(fixed)
        ? DataType.of(SqlType.VARCHAR, fixed.precision(), 0)
        : new DataType(
            SqlType.VARBINARY, fixed.precision(), 0, false, false, true, "VAR" + fixed.declared());
  }

  /** A CAST cuts text short in silence, and H2 only guesses at the length of an expression. */
  private static DataType longEnough(DataType type, Vector values) {
    if (!isText(type) || values.maxValueBytes() <= type.precision()) {
      return type;
    }
    int longest =
        IntStream.range(0, values.size())
            .filter(row -> !values.isNull(row) && values.length(row) > type.precision())
            .map(row -> values.text(row).length())
            .max()
            .orElse(0);
    return type.withPrecision(Math.max(type.precision(), longest));
  }

  /** The same for values that are not known yet. */
  DataType holdingAny(DataType type) {
    if (engine == Engine.H2_1 && isText(type)) {
      return type.withPrecision(Integer.MAX_VALUE);
    }
    return mayBeUnpadded(type) ? varying(type) : type;
  }

  /** Derby marks the place of the length, as in {@code VARCHAR () FOR BIT DATA}. */
  private String sized(String name, DataType type) {
    if (engine == Engine.OTHER && type.precision() >= Integer.MAX_VALUE) {
      return name;
    }
    String length = "(" + Math.max(1, type.precision()) + ")";
    return name.contains("()") ? name.replace("()", length) : name + length;
  }
}
