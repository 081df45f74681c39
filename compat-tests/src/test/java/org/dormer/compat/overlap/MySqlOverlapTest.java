package org.dormer.compat.overlap;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import java.util.stream.LongStream;
import org.dormer.compat.Account;
import org.dormer.compat.Scratch;
import org.dormer.compat.Server;
import org.dormer.compat.relay.TestRelay;
import org.dormer.driver.Dormer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Generated statements, at every level, on three engines, through the driver and the relay. */
@Timeout(120)
class MySqlOverlapTest {
  private static final List<String> LEVELS =
      List.of("READ UNCOMMITTED", "READ COMMITTED", "REPEATABLE READ", "SERIALIZABLE");

  private static final Server SERVER =
      Server.valueOf(System.getProperty("overlap.server", "MYSQL_5_7"));

  private static final Map<String, Scratch> OLD =
      Map.of("InnoDB", old("InnoDB"), "MyISAM", old("MyISAM"), "MEMORY", old("MEMORY"));

  @RegisterExtension
  static final Scratch modern =
      Scratch.on(Server.MYSQL_8_4).with(Scenario.schema("").toArray(String[]::new));

  private static Scratch old(String engine) {
    return Scratch.on(SERVER).with(Scenario.schema("ENGINE = " + engine).toArray(String[]::new));
  }

  @AfterAll
  static void drop() throws SQLException {
    for (Scratch database : OLD.values()) {
      database.close();
    }
  }

  static LongStream seeds() {
    return Overlap.seeds(60);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aStatementActsAsOne(long seed) throws Exception {
    Random random = Overlap.random(seed);
    Scenario scenario = Scenario.ofMySql(random);
    String engine =
        Scenario.pick(List.of("InnoDB", "InnoDB", "InnoDB", "MyISAM", "MEMORY"), random);
    String level = Scenario.pick(LEVELS, random);
    boolean autocommit = random.nextBoolean();
    boolean relayed = random.nextBoolean();
    String prepared = "useServerPrepStmts=" + random.nextBoolean();
    Account account = scenario.isQuery() && random.nextBoolean() ? Account.READER : Account.OWNER;
    String setting =
        List.of(
                "seed " + seed,
                engine,
                level,
                "autocommit=" + autocommit,
                "relayed=" + relayed,
                prepared,
                account)
            .toString();
    Scratch database = OLD.get(engine);
    try (GatedLine line = new GatedLine(SERVER);
        TestRelay relay = new TestRelay();
        Connection tested =
            relayed
                ? database.connectThrough(relay.start(line.port()), account, prepared)
                : Dormer.wrap(database.connectThrough(line.port(), account, prepared), always())) {
      Scratch.execute(tested, "SET SESSION TRANSACTION ISOLATION LEVEL " + level);
      tested.setAutoCommit(autocommit);
      new Overlap(tested, Overlap.plainly(tested), line.gate, database.vendor())
          .check(scenario, Overlap.allowed(scenario, modern.vendor()), setting, random);
    }
  }

  static Properties always() {
    Properties options = new Properties();
    options.setProperty("dormer.mode", "always");
    return options;
  }
}
