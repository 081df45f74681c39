package org.dormer.tools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.dormer.compat.Account;
import org.dormer.compat.Scratch;
import org.dormer.compat.Shop;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import sqlline.SqlLine;

@Timeout(120)
final class SqlLineIT {
  @ParameterizedTest
  @EnumSource
  void runsAScript(Shop shop, @TempDir Path folder) throws IOException, SQLException {
    Path script =
        Files.writeString(
            folder.resolve("totals.sql"),
            "!tables\n!columns sale\n-- By region\n" + Shop.WITH_TOTALS + "\nORDER BY id;\n");
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    try (Scratch database = shop.open()) {
      SqlLine sqlLine = new SqlLine();
      sqlLine.setOutputStream(printed);
      sqlLine.setErrorStream(printed);
      String[] arguments = {
        "-u",
        database.url(Account.OWNER),
        "-n",
        "root",
        "-p",
        "",
        "--outputformat=csv",
        "--run=" + script
      };
      assertThat(sqlLine.begin(arguments, InputStream.nullInputStream(), false))
          .as(() -> printed.toString(UTF_8))
          .isEqualTo(SqlLine.Status.OK);
    }
    assertThat(printed.toString(UTF_8).lines())
        .containsSequence(
            "'id','region','total'",
            "'1','east','10'",
            "'2','east','40'",
            "'3','west','5'",
            "'4','east','60'",
            "'5','west','20'");
  }
}
