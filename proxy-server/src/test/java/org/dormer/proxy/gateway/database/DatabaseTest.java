package org.dormer.proxy.gateway.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import org.dormer.driver.Options;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatabaseTest {
  @TempDir Path directory;

  @Test
  void sqliteItselfRefusesOtherFilesWhateverTheUrlSays() throws IOException, SQLException {
    Path served = Files.createFile(directory.resolve("served.db"));
    Path other = directory.resolve("other.db");
    try (Database database = open(served + "?limit_attached=10&enable_load_extension=true");
        Statement statement = database.borrow().createStatement()) {
      assertThatThrownBy(() -> statement.execute("ATTACH '" + other + "' AS other"))
          .hasMessageContaining("too many attached");
      assertThatThrownBy(() -> statement.execute("VACUUM INTO '" + other + "'"))
          .hasMessageContaining("too many attached");
      assertThatThrownBy(() -> statement.execute("SELECT load_extension('" + other + "')"))
          .hasMessageContaining("not authorized");
    }
    assertThat(other).doesNotExist();
  }

  @Test
  void aMissingFileIsNotCreated() {
    Path missing = directory.resolve("mistyped.db");
    assertThatThrownBy(() -> open(missing.toString())).hasMessageContaining("SQLITE_CANTOPEN");
    assertThat(missing).doesNotExist();
  }

  @Test
  void aFileThatIsNoDatabaseIsRefusedAtOnce() throws IOException {
    Path text = Files.writeString(directory.resolve("sales.csv"), "id,amount\n".repeat(100));
    assertThatThrownBy(() -> open(text.toString())).hasMessageContaining("SQLITE_NOTADB");
  }

  private static Database open(String path) throws SQLException {
    Properties none = new Properties();
    return new Database(
        new Database.Source("jdbc:sqlite:" + path, none, List.of(), 1, 1 << 20),
        Options.parse("", none, none).settings());
  }
}
