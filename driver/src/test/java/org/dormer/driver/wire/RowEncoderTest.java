package org.dormer.driver.wire;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Vector;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.PackedTime;
import org.dormer.rewriter.backend.SqlType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowEncoderTest {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void rowsOfEveryLengthReadBackFromOneBuffer(boolean binary) throws SQLException {
    DataType type = DataType.of(SqlType.TEXT, 1 << 24, 0);
    Vector texts = new Vector(0);
    for (int length : new int[] {1 << 24, 0, 250, 251, 65_535, 65_536}) {
      texts.addText("ab".repeat(length).substring(length));
      texts.addNull();
    }
    ValueEncoder value = encoder(type, binary);
    RowEncoder encoder = new RowEncoder(List.of(value, value), binary);
    RowDecoder decoder =
        new RowDecoder(
            Collections.nCopies(2, new ValueDecoder(value.column(), TextCodec.UTF8, type)), binary);
    PayloadWriter out = new PayloadWriter();
    for (int row = 0; row < texts.size(); row++) {
      encoder.encode(new Batch(List.of(texts, texts), texts.size()), row, out);
      Vector[] read = {new Vector(1), new Vector(1)};
      assertThat(decoder.decode(out.array(), read)).isEqualTo(out.size());
      assertThat(read[1].isNull(0)).isEqualTo(texts.isNull(row));
      assertThat(read[1].text(0).equals(texts.text(row))).isTrue();
    }
  }

  @Test
  void decimalsAreWrittenAsBigDecimalWritesThem() {
    Random random = new Random(1);
    for (int scale = 0; scale <= 30; scale++) {
      for (int bits = 0; bits < Long.SIZE; bits++) {
        long power = BigDecimal.TEN.pow(bits % 19).longValue();
        for (long digits : new long[] {random.nextLong() >> bits, 1L << bits, power, power - 1}) {
          assertThat(text(digits, DataType.of(SqlType.DECIMAL, 65, scale)))
              .isEqualTo(BigDecimal.valueOf(digits, scale).toPlainString());
        }
      }
    }
  }

  @Test
  void datesAndTimesKeepZerosSignsAndFractions() {
    long clock = PackedTime.time(7, 8, 9, 12_345);
    assertThat(text(0, DataType.of(SqlType.DATE, 10, 0))).isEqualTo("0000-00-00");
    assertThat(text(PackedTime.dateTime(987, 6, 5, clock), DataType.of(SqlType.DATETIME, 23, 3)))
        .isEqualTo("0987-06-05 07:08:09.012");
    assertThat(text(clock, DataType.of(SqlType.TIME, 17, 6))).isEqualTo("07:08:09.012345");
    assertThat(text(-PackedTime.time(838, 59, 59, 0), DataType.of(SqlType.TIME, 10, 0)))
        .isEqualTo("-838:59:59");
  }

  @Test
  void zeroFillPadsToTheColumnsWidth() {
    assertThat(text(42, new DataType(SqlType.INT, 5, 0, true, true, true))).isEqualTo("00042");
  }

  private static String text(long value, DataType type) {
    return new String(
        encoder(type, false).encode(Vector.ofIntegers(new long[] {value}), 0), US_ASCII);
  }

  private static ValueEncoder encoder(DataType type, boolean binary) {
    return new ValueEncoder(
        ColumnDefinition.of(new Column("c", type, null)), TextCodec.UTF8, type, binary);
  }
}
