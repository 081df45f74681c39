package org.dormer.proxy.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.util.Arrays;
import java.util.HexFormat;
import org.dormer.driver.wire.CharacterSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParameterStateTest {
  private final ParameterState bindings = new ParameterState(1);

  @ParameterizedTest
  @CsvSource({
    "0100, ff, -1",
    "0180, ff, 255",
    "0880, ffffffffffffffff, 18446744073709551615",
    "0500, 000000000000f83f, 1.5",
    "f600, 052d312e3530, -1.50",
    "0a00, 00, 0000-00-00",
    "0c00, 0be407021d01020304000000, 2020-02-29 01:02:03.000004",
    "0b00, 080101000000020304, -26:03:04",
    "fd00, 02c3a9, é"
  })
  void valuesAreReadByTheirType(String type, String value, String expected) throws Exception {
    assertThat(read("0001" + type + value).value(CharacterSet.UTF8MB4)).hasToString(expected);
  }

  @Test
  void everyTruncatedExecutionIsAnError() {
    byte[] whole = HexFormat.of().parseHex("0001fd0003616263");
    for (int length = 0; length < whole.length; length++) {
      PacketParser cut = new PacketParser(Arrays.copyOf(whole, length));
      assertThatThrownBy(() -> bindings.read(cut))
          .hasMessage("Incorrect arguments to COM_STMT_EXECUTE");
    }
  }

  @Test
  void tooMuchLongDataFailsOnlyTheNextExecution() throws SQLException {
    bindings.append(0, new byte[11], 10);
    assertThatThrownBy(() -> read("0001fd00")).hasMessageContaining("limit");
    assertThat(read("0001fd000161").bytes()).containsExactly('a');
  }

  private Parameter read(String hex) throws SQLException {
    return bindings.read(new PacketParser(HexFormat.of().parseHex(hex))).get(0);
  }
}
