package org.dormer.proxy.relay.emulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.Unpooled;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeywordPrefilterTest {
  @ParameterizedTest
  @CsvSource({
    "SELECT RANK()oVeR(), true",
    "/*!50000WITH*/ c AS (SELECT 1), true",
    "SELECT 1 FROM t WHERE 1e0WINDOW, true",
    "select found_rows(), true",
    "SELECT overdue + turnover + is_over + without FROM windows, false",
    "'', false"
  })
  void onlyWholeWordsCount(String sql, boolean found) {
    assertThat(KeywordPrefilter.occurIn(Unpooled.copiedBuffer(sql, UTF_8), 0)).isEqualTo(found);
  }
}
