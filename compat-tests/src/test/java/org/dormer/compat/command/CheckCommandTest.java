package org.dormer.compat.command;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CheckCommandTest {
  @Test
  void saysThatAnUnknownDatabaseWithWindowsIsLeftAlone() {
    assertThat(Outcome.check("jdbc:duckdb:").out())
        .contains("Dormer passes every statement through")
        .doesNotContain("Dormer computes it");
  }
}
