package org.dormer.proxy.gateway.database;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.dormer.evaluator.column.Kind;
import org.dormer.evaluator.column.Vector;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.PackedTime;
import org.dormer.rewriter.backend.SqlType;
import org.jspecify.annotations.Nullable;

/**
 * Finds the MySQL type that holds every value of a column without loss. In SQLite a declared type
 * promises nothing, and elsewhere it may hold more than MySQL's; text is the last resort.
 */
final class ColumnTypeInference {
  private static final Pattern DECIMAL = Pattern.compile("-?\\d{1,35}(\\.\\d{1,30})?");
  private static final Pattern DATE = Pattern.compile("[1-9]\\d{3}-\\d\\d-\\d\\d");
  private static final Pattern DATETIME =
      Pattern.compile(DATE + " \\d\\d:\\d\\d:\\d\\d(\\.\\d{1,6})?");
  private static final long LARGEST_EXACT_DOUBLE = 1L << 53;
  private static final int DECIMAL_DIGITS = 65;
  private static final int LONGEST_VARCHAR = 16_383;

  private final String label;
  private final SqlType declared;
  private final Set<Kind> kinds = EnumSet.noneOf(Kind.class);
  private boolean fitsDouble = true;
  private boolean textFitsDeclared = true;
  private int scale;

  /** Enough for any number as text. */
  private long length = 255;

  ColumnTypeInference(String label, SqlType declared) {
    this.label = label;
    this.declared = declared;
  }

  /** Notes a value, and appends it as it is. */
  void add(@Nullable Object value, Vector to) {
    if (value == null) {
      to.addNull();
      return;
    }
    if (value instanceof Long integer) {
      fitsDouble &= integer >= -LARGEST_EXACT_DOUBLE && integer <= LARGEST_EXACT_DOUBLE;
      to.addInteger(integer);
    } else if (value instanceof Double real && Double.isFinite(real)) {
      to.addReal(real);
    } else if (value instanceof byte[] bytes) {
      to.addBlob(bytes, 0, bytes.length);
      length = Math.max(length, bytes.length);
    } else {
      String text = value.toString();
      textFitsDeclared = textFitsDeclared && fitsDeclared(text);
      to.addText(text);
      length = Math.max(length, to.length(to.size() - 1));
    }
    kinds.add(to.kind(to.size() - 1));
  }

  private boolean fitsDeclared(String text) {
    boolean fits =
        switch (declared) {
          case DECIMAL -> DECIMAL.matcher(text).matches();
          case DATE -> DATE.matcher(text).matches() && isOnTheCalendar(text);
          case DATETIME -> DATETIME.matcher(text).matches() && isOnTheCalendar(text);
          default -> false;
        };
    if (fits && text.contains(".")) {
      scale = Math.max(scale, text.length() - 1 - text.indexOf('.'));
    }
    return fits;
  }

  private boolean isOnTheCalendar(String text) {
    try {
      pack(text);
      return true;
    } catch (DateTimeException e) {
      return false;
    }
  }

  private long pack(String text) {
    LocalDateTime moment =
        LocalDateTime.parse(declared == SqlType.DATE ? text + "T00:00" : text.replace(' ', 'T'));
    return PackedTime.dateTime(
        moment.getYear(),
        moment.getMonthValue(),
        moment.getDayOfMonth(),
        moment.toLocalTime().toNanoOfDay() / 1000);
  }

  private SqlType type() {
    if (kinds.isEmpty() || (kinds.equals(EnumSet.of(Kind.TEXT)) && textFitsDeclared)) {
      return declared;
    } else if (kinds.contains(Kind.BLOB)) {
      return SqlType.BLOB;
    } else if (kinds.equals(EnumSet.of(Kind.INTEGER))) {
      return SqlType.BIGINT;
    } else if (!kinds.contains(Kind.TEXT) && fitsDouble) {
      return SqlType.DOUBLE;
    }
    return length > LONGEST_VARCHAR ? SqlType.TEXT : SqlType.VARCHAR;
  }

  private static boolean isString(SqlType type) {
    return type == SqlType.BLOB || type == SqlType.TEXT || type == SqlType.VARCHAR;
  }

  Column column() {
    SqlType name = type();
    DataType type =
        switch (name) {
          case BIGINT -> DataType.of(name, 20, 0);
          case DOUBLE -> DataType.of(name, 23, DataType.FLOATING);
          case DECIMAL -> DataType.of(name, DECIMAL_DIGITS, scale);
          case DATE -> DataType.of(name, 10, 0);
          case DATETIME -> DataType.of(name, scale == 0 ? 19 : 20 + scale, scale);
          default -> DataType.of(name, length, 0);
        };
    return new Column(label, type, null);
  }

  /** The values that {@link #add} appended, in the column's type. */
  Vector convert(Vector values) {
    SqlType type = type();
    if (type == SqlType.BIGINT
        || (isString(type) && !kinds.contains(Kind.INTEGER) && !kinds.contains(Kind.REAL))) {
      return values;
    }
    Vector typed = new Vector(values.size());
    for (int row = 0; row < values.size(); row++) {
      if (values.isNull(row)) {
        typed.add(values, row);
      } else if (type == SqlType.DOUBLE) {
        typed.addReal(values.isReal(row) ? values.real(row) : (double) values.integer(row));
      } else if (type == SqlType.DECIMAL) {
        typed.addWide(new BigDecimal(values.text(row)).setScale(scale).unscaledValue());
      } else if (type == SqlType.DATE || type == SqlType.DATETIME) {
        typed.addInteger(pack(values.text(row)));
      } else if (values.isInteger(row)) {
        typed.addText(Long.toString(values.integer(row)));
      } else if (values.isReal(row)) {
        typed.addText(Double.toString(values.real(row)));
      } else {
        typed.add(values, row);
      }
    }
    return typed;
  }
}
