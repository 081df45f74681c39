package org.dormer.driver.wire;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class CharacterSetTest {
  /** MySQL accepts no statements in the sets that are left out. */
  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.MATCH_NONE, names = "UCS2|UTF16.*|UTF32")
  void anyBytesComeBackUnchanged(CharacterSet set) {
    Random random = new Random(1);
    for (int round = 0; round < 2000; round++) {
      byte[] bytes = new byte[random.nextInt(24)];
      random.nextBytes(bytes);
      assertThat(set.encode(set.decode(bytes))).isEqualTo(bytes);
    }
  }

  @ParameterizedTest
  @CsvSource({"SJIS, 955c, 表", "GBK, d55c, 誠", "BIG5, b35c, 許", "GB18030, d55c, 誠"})
  void aTrailingByteIsNoBackslash(CharacterSet set, String hex, String character) {
    byte[] bytes = HexFormat.of().parseHex(hex + "5c");
    assertThat(set.decode(bytes)).isEqualTo(character + "\\");
    assertThat(set.maskMultibyte(bytes).indexOf('\\')).isEqualTo(2);
    assertThat(CharacterSet.UTF8MB4.maskMultibyte(bytes).indexOf('\\')).isEqualTo(1);
  }

  @Test
  void aPairOfSurrogatesIsNotTakenForAByte() {
    assertThat(CharacterSet.UTF8MB4.encode("🐀")).asHexString().isEqualTo("F09F9080");
  }
}
