package org.dormer.compat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.dormer.rewriter.optimizer.RuleSet;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterClassTemplateInvocationCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * A database that is created on first use and dropped, with all its connections, after the test
 * class or on {@link #close}. That first use skips the test if the server is not running.
 *
 * <pre>{@code
 * @RegisterExtension
 * static final Scratch database = Scratch.on(Server.MYSQL_5_7).with("CREATE TABLE t (x INT)");
 * }</pre>
 */
public final class Scratch
    implements AfterAllCallback, AfterClassTemplateInvocationCallback, AutoCloseable {
  private final Site site;
  private final List<String> setUp;
  private final List<Connection> connections = new ArrayList<>();
  private boolean created;
  private Connection owner;
  private Connection reader;
  private Connection vendor;

  private Scratch(Site site, List<String> setUp) {
    this.site = site;
    this.setUp = setUp;
  }

  public static Scratch on(Sqlite release) {
    return new Scratch(new SqliteSite(release.name(), release::connect), List.of());
  }

  /**
   * For a file that a server in this process opens too. Two copies of SQLite in one process do not
   * see each other's locks, so one may roll back what the other is writing, and corrupt the file.
   */
  public static Scratch onSqliteOfClassPath() {
    return new Scratch(new SqliteSite("class path's", DriverManager::getConnection), List.of());
  }

  public static Scratch on(Server server) {
    return on(server, Connector.MYSQL);
  }

  public static Scratch on(Server server, Connector connector) {
    return new Scratch(new ServerSite(server, connector), List.of());
  }

  /** This database, filled by the given statements when it is created. */
  public Scratch with(String... statements) {
    return new Scratch(site, List.of(statements));
  }

  /** The owner's shared connection through Dormer. */
  public Connection owner() throws SQLException {
    if (owner == null) {
      owner = connect(Account.OWNER);
    }
    return owner;
  }

  /** The shared connection through Dormer that may only read. */
  public Connection reader() throws SQLException {
    if (reader == null) {
      reader = connect(Account.READER);
    }
    return reader;
  }

  /** The owner's shared connection without Dormer. */
  public Connection vendor() throws SQLException {
    create();
    if (vendor == null) {
      vendor = connectWithoutDormer(Account.OWNER);
    }
    return vendor;
  }

  /**
   * A new connection through Dormer, on the current {@link Route}. Options read {@code name=value}:
   * Dormer's or the vendor's.
   */
  public Connection connect(Account account, String... options) throws SQLException {
    return open(url(account), account, options);
  }

  /**
   * A new connection of the owner's, on which Dormer's optimizer leaves out some rules.
   *
   * @param rules their names with commas between them, or {@code all}
   */
  public Connection connectWithoutRules(String rules, String... options) throws SQLException {
    String usual = System.setProperty(RuleSet.PROPERTY, rules);
    try {
      return connect(Account.OWNER, options);
    } finally {
      if (usual == null) {
        System.clearProperty(RuleSet.PROPERTY);
      } else {
        System.setProperty(RuleSet.PROPERTY, usual);
      }
    }
  }

  public Connection connectWithoutDormer(Account account, String... options) throws SQLException {
    create();
    return open("jdbc:" + site.address(account), account, options);
  }

  /** A new connection of the vendor's to a proxy that stands before this database's server. */
  public Connection connectThrough(int port, Account account, String... options)
      throws SQLException {
    create();
    return open(
        "jdbc:" + site.address(account).replaceFirst(":\\d+/", ":" + port + "/"), account, options);
  }

  /** The {@code jdbc:dormer:} URL. {@code DriverManager} opens a SQLite one with current SQLite. */
  public String url(Account account) throws SQLException {
    create();
    return "jdbc:dormer:" + site.address(account);
  }

  /** Runs statements as the owner, without Dormer. */
  public void execute(String... statements) throws SQLException {
    for (String sql : statements) {
      execute(vendor(), sql);
    }
  }

  @Override
  public void afterClassTemplateInvocation(ExtensionContext context) throws SQLException {
    afterAll(context);
  }

  @Override
  public void afterAll(ExtensionContext context) throws SQLException {
    close();
  }

  @Override
  public void close() throws SQLException {
    for (Connection connection : connections) {
      connection.close();
    }
    connections.clear();
    owner = reader = vendor = null;
    if (created) {
      created = false;
      site.drop();
    }
  }

  @Override
  public String toString() {
    return site.toString();
  }

  public static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  private void create() throws SQLException {
    if (!created) {
      site.create();
      created = true;
      execute(setUp.toArray(String[]::new));
    }
  }

  private Connection open(String url, Account account, String... options) throws SQLException {
    Properties properties = new Properties();
    for (String option : options) {
      String[] nameAndValue = option.split("=", 2);
      properties.setProperty(nameAndValue[0], nameAndValue[1]);
    }
    Connection connection = site.open(url, account, properties);
    connections.add(connection);
    return connection;
  }
}
