package org.dormer.driver.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.List;
import java.util.function.Function;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.backend.SqlType;

/**
 * A column, exactly as a server describes it. Drivers drop or reinterpret parts of this, depending
 * on their options.
 *
 * @param extension MariaDB's extended type information, one character for each byte
 */
public record ColumnDefinition(
    String schema,
    String table,
    String originalTable,
    String name,
    String originalName,
    String extension,
    int collation,
    long length,
    FieldType type,
    int flags,
    int decimals)
    implements Column.Origin {
  private static final int NOT_NULL = 1;
  private static final int BLOB = 16;
  private static final int UNSIGNED = 32;
  private static final int ZEROFILL = 64;
  private static final int BINARY = 128;
  private static final int ENUM = 256;
  private static final int SET = 2048;

  /** PRIMARY, UNIQUE and MULTIPLE KEY, AUTO_INCREMENT, and part of a key. */
  private static final int KEYS = 2 | 4 | 8 | 512 | 16384;

  private static final int UTF8MB4_COLLATION = 45;
  private static final int BINARY_COLLATION = 63;
  private static final long LONGEST = 0xffffffffL;

  /** Of a DECIMAL. MySQL 5 claims hundreds for a variable. */
  private static final int MAX_DIGITS = 65;

  /** The bytes from the collation to the end. */
  private static final int FIXED_FIELDS = 12;

  /** Reads a column definition packet whose names are in the given character set. */
  public static ColumnDefinition parse(byte[] payload, Charset names) {
    PayloadReader in = new PayloadReader(payload);
    in.text(in.length(), names); // The catalog is always "def".
    String schema = in.text(in.length(), names);
    String table = in.text(in.length(), names);
    String originalTable = in.text(in.length(), names);
    String name = in.text(in.length(), names);
    String originalName = in.text(in.length(), names);
    String extension = in.text(payload.length - FIXED_FIELDS - 1 - in.position, ISO_8859_1);
    in.position++;
    return new ColumnDefinition(
        schema,
        table,
        originalTable,
        name,
        originalName,
        extension,
        (int) in.integer(2),
        in.integer(4),
        FieldType.of((int) in.integer(1)),
        (int) in.integer(2),
        (int) in.integer(1));
  }

  /** How a server would describe a column of Dormer's result. */
  public static ColumnDefinition of(Column column) {
    ColumnDefinition own = asIfDirect(column);
    Column.Derived derived = column.derived();
    if (derived == null || !(derived.outer() instanceof ColumnDefinition outer)) {
      return own;
    }
    // MySQL 8 stores such a table, without its keys.
    ColumnDefinition base = derived.inner() instanceof ColumnDefinition inner ? inner : null;
    return new ColumnDefinition(
        base == null ? "" : base.schema,
        outer.table,
        base == null ? "" : base.originalTable,
        own.name,
        outer.originalName,
        own.extension,
        own.collation,
        own.length,
        own.type,
        own.flags & ~KEYS,
        own.decimals);
  }

  private static ColumnDefinition asIfDirect(Column column) {
    DataType type = column.type();
    int notNull = type.nullable() ? 0 : NOT_NULL;
    if (column.origin() instanceof ColumnDefinition origin && origin.sqlType() == type.name()) {
      boolean temporal = type.encoding() == Encoding.DATE_TIME || type.encoding() == Encoding.TIME;
      return new ColumnDefinition(
          origin.schema,
          origin.table,
          origin.originalTable,
          column.label(),
          origin.originalName,
          origin.extension,
          origin.collation,
          origin.length,
          origin.type == FieldType.NEWDATE ? FieldType.DATE : origin.type,
          (origin.flags & ~NOT_NULL) | notNull,
          temporal ? type.scale() : origin.decimals);
    }
    boolean text = type.encoding() == Encoding.TEXT;
    long length = text ? 4 * type.precision() : type.precision();
    if (type.name() == SqlType.DECIMAL) {
      length += punctuation(type.scale(), type.unsigned());
    }
    // A window's result passes through a temporary table, whose numbers lack the BINARY flag.
    boolean number = type.encoding() == Encoding.REAL || type.encoding() == Encoding.EXACT;
    int flags =
        notNull
            | (text || number ? 0 : BINARY)
            | (type.unsigned() ? UNSIGNED : 0)
            | (type.zerofill() ? ZEROFILL : 0)
            | switch (type.name()) {
              case TEXT, BLOB, JSON, GEOMETRY -> BLOB;
              case ENUM -> ENUM;
              case SET -> SET;
              default -> 0;
            };
    return new ColumnDefinition(
        "",
        "",
        "",
        column.label(),
        "",
        "",
        text ? UTF8MB4_COLLATION : BINARY_COLLATION,
        Math.min(length, LONGEST),
        FieldType.of(type.name()),
        flags,
        type.scale());
  }

  /** The packet, with its names in UTF-8. */
  public byte[] toPayload() {
    return toPayload(text -> text.getBytes(UTF_8), false);
  }

  /** The packet. If {@code extended}, it has MariaDB's type information, be that empty. */
  public byte[] toPayload(Function<String, byte[]> names, boolean extended) {
    PayloadWriter out = new PayloadWriter();
    for (String text : List.of("def", schema, table, originalTable, name, originalName)) {
      out.sized(names.apply(text));
    }
    return out.raw(extended && extension.isEmpty() ? new byte[1] : extension.getBytes(ISO_8859_1))
        .integer(FIXED_FIELDS, 1)
        .integer(collation, 2)
        .integer(length, 4)
        .integer(type.code(), 1)
        .integer(flags, 2)
        .integer(decimals, 1)
        .integer(0, 2)
        .toBytes();
  }

  public SqlType sqlType() {
    SqlType plain = type.sqlType();
    // The BINARY flag is no guide: text with a _bin collation has it too.
    boolean bytes = hasBinaryCollation();
    return switch (plain) {
      case CHAR ->
          bytes ? SqlType.BINARY : has(ENUM) ? SqlType.ENUM : has(SET) ? SqlType.SET : plain;
      case VARCHAR ->
          bytes ? SqlType.VARBINARY : has(ENUM) ? SqlType.ENUM : has(SET) ? SqlType.SET : plain;
      case TEXT -> bytes ? SqlType.BLOB : plain;
      default -> plain;
    };
  }

  public DataType dataType() {
    SqlType name = sqlType();
    long precision =
        name == SqlType.DECIMAL
            ? Math.min(length - punctuation(decimals, isUnsigned()), MAX_DIGITS)
            : name.encoding() == Encoding.TEXT && length < Integer.MAX_VALUE
                ? characters()
                : length;
    int scale =
        switch (name) {
          case DECIMAL -> decimals;
          case FLOAT, DOUBLE -> Math.min(decimals, DataType.FLOATING);
          case DATETIME, TIMESTAMP, TIME -> Math.min(decimals, 6);
          default -> 0;
        };
    boolean number = name.encoding() == Encoding.EXACT || name.encoding() == Encoding.REAL;
    return new DataType(
        name, precision, scale, number && isUnsigned(), number && isZeroFilled(), !has(NOT_NULL));
  }

  /** The character sets that Java lacks all have one byte for a character. */
  private long characters() {
    return length / CharacterSet.ofCollation(collation).map(CharacterSet::widest).orElse(1);
  }

  public boolean hasBinaryCollation() {
    return collation == BINARY_COLLATION;
  }

  public boolean isUnsigned() {
    return has(UNSIGNED);
  }

  public boolean isZeroFilled() {
    return has(ZEROFILL);
  }

  /** A server sends a stored BIT as its bytes, but an expression of that type as decimal digits. */
  boolean sendsBitsAsBytes() {
    return type == FieldType.BIT && !(has(BINARY) && originalName.isEmpty());
  }

  private boolean has(int flag) {
    return (flags & flag) != 0;
  }

  /** The places that a DECIMAL's length reserves for the point and the sign. */
  private static int punctuation(int scale, boolean unsigned) {
    return (scale > 0 ? 1 : 0) + (unsigned ? 0 : 1);
  }
}
