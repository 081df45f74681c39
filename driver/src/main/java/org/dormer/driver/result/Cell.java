package org.dormer.driver.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Arrays;
import org.dormer.evaluator.column.Kind;
import org.dormer.evaluator.column.Vector;

/** One value of a vector. */
public record Cell(Vector values, int row) {
  public static final Cell NULL = new Cell(new Vector(1), 0);

  static {
    NULL.values.addNull();
  }

  /** The cells of a result's current row. */
  public interface Source {
    /** The cell of a column, counted from 1; NULL where there is no row. */
    Cell cell(int column) throws SQLException;
  }

  /** Binds a value of the dynamic encoding. */
  public void bind(PreparedStatement target, int index) throws SQLException {
    switch (values.kind(row)) {
      case NULL -> target.setNull(index, Types.NULL);
      case INTEGER -> target.setLong(index, values.integer(row));
      case WIDE -> target.setBigDecimal(index, new BigDecimal(values.wide(row)));
      case REAL -> target.setDouble(index, values.real(row));
      case TEXT -> target.setString(index, values.text(row));
      case BLOB -> target.setBytes(index, values.bytes(row));
    }
  }

  /** Whether this is text that a {@code String} cannot hold, because it is not valid UTF-8. */
  public boolean isMalformedText() {
    if (values.kind(row) != Kind.TEXT) {
      return false;
    }
    String text = values.text(row);
    return text.indexOf('\uFFFD') >= 0 && !Arrays.equals(text.getBytes(UTF_8), values.bytes(row));
  }
}
