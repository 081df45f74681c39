package org.dormer.rewriter.backend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SqlTest {
  private static final Sql.Parameter FIRST = new Sql.Parameter(1);
  private static final Sql.Parameter SECOND = new Sql.Parameter(2);
  private static final Sql QUERY = Sql.concat("SELECT '?', ", Sql.of(FIRST), " + ", Sql.of(SECOND));

  @Test
  void aReplacementFindsItsMarkAmongOtherQuestionMarks() {
    Sql replaced = QUERY.replace(slot -> Optional.of(Sql.of("'??'")).filter(all -> slot == FIRST));
    assertThat(replaced).isEqualTo(Sql.concat("SELECT '?', '??' + ", Sql.of(SECOND)));
  }

  @Test
  void aSliceKeepsTheArgumentsWithinIt() {
    assertThat(QUERY.slice(12, 14)).isEqualTo(Sql.concat(Sql.of(FIRST), " "));
    assertThat(QUERY.slice(13, 16).arguments()).isEmpty();
    assertThat(QUERY.slice(13, 17).arguments()).containsExactly(SECOND);
  }

  @Test
  void anEditMovesTheSlotsAfterIt() {
    Sql edited = QUERY.edit(List.of(new Sql.Edit(7, 10, Sql.of(SECOND))));
    assertThat(edited)
        .isEqualTo(
            Sql.concat("SELECT ", Sql.of(SECOND), ", ", Sql.of(FIRST), " + ", Sql.of(SECOND)));
  }

  @Test
  void argumentsThatShareASlotStayInOrderAndTogether() {
    Sql sql = Sql.words(Sql.withArguments("(?, ?)", List.of(SECOND, FIRST)), Sql.of(SECOND));
    assertThat(sql.arguments()).containsExactly(SECOND, FIRST, SECOND);
    assertThatIllegalArgumentException().isThrownBy(() -> sql.slice(0, 3));
  }
}
