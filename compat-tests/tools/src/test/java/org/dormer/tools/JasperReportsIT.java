package org.dormer.tools;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.HashMap;
import java.util.Map;
import net.sf.jasperreports.engine.JRParameter;
import net.sf.jasperreports.engine.JRPrintText;
import net.sf.jasperreports.engine.JasperCompileManager;
import net.sf.jasperreports.engine.JasperFillManager;
import net.sf.jasperreports.engine.JasperPrint;
import net.sf.jasperreports.engine.JasperReport;
import org.dormer.compat.Account;
import org.dormer.compat.Scratch;
import org.dormer.compat.Shop;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(180)
final class JasperReportsIT {
  @ParameterizedTest
  @CsvSource({"MYSQL, false", "MYSQL, true", "SQLITE, false", "SQLITE, true"})
  void fillsAReport(Shop shop, String cachedRowSet) throws Exception {
    JasperReport report;
    try (InputStream design = getClass().getResourceAsStream("/totals.jrxml")) {
      report = JasperCompileManager.compileReport(design);
    }
    report
        .getMainDataset()
        .getPropertiesMap()
        .setProperty("net.sf.jasperreports.jdbc.cached.rowset", cachedRowSet);
    Map<String, Object> parameters =
        new HashMap<>(Map.of("first", 2, JRParameter.REPORT_MAX_COUNT, 3));
    try (Scratch database = shop.open();
        Connection connection = DriverManager.getConnection(database.url(Account.READER))) {
      JasperPrint print = JasperFillManager.fillReport(report, parameters, connection);
      assertThat(print.getPages().get(0).getElements())
          .extracting(element -> ((JRPrintText) element).getFullText())
          .containsExactly("east 30", "west 5", "east 50");
    }
  }
}
