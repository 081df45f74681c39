package org.dormer.cli.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class DemoCommandTest {
  @Test
  void printsWhatSqlitesOwnWindowsGive() throws IOException, SQLException {
    String output = demo();
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite::memory:")) {
      SampleSales.create(connection);
      for (DemoQuery analysis : DemoQuery.ALL) {
        assertThat(output).contains(table(connection, analysis.sql()));
      }
    }
  }

  @Test
  void showsPushedDownSqlWithoutWindows() {
    assertThat(Pattern.compile("Sent to SQLite:\\R(.*)").matcher(demo()).results())
        .map(match -> match.group(1))
        .hasSameSizeAs(DemoQuery.ALL)
        .allSatisfy(sql -> assertThat(sql).contains("SELECT", "FROM sales").doesNotContain("OVER"));
  }

  private static String demo() {
    StringWriter out = new StringWriter();
    assertThat(new CommandLine(new DemoCommand()).setOut(new PrintWriter(out)).execute()).isZero();
    return out.toString();
  }

  private static String table(Connection connection, String sql) throws IOException, SQLException {
    StringWriter out = new StringWriter();
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      DemoCommand.print(result, new PrintWriter(out));
    }
    return out.toString();
  }
}
