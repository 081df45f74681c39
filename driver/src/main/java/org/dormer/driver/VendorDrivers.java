package org.dormer.driver;

import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the driver that a vendor's URL is meant for. */
final class VendorDrivers {
  private static final Pattern SCHEME = Pattern.compile("jdbc:[\\w+-]*");

  private VendorDrivers() {}

  static Driver find(String url) throws SQLException {
    for (Driver driver : Collections.list(DriverManager.getDrivers())) {
      if (driver.acceptsURL(url)) {
        return driver;
      }
    }
    // DriverManager scans one class loader, once, and hides the drivers that its caller cannot see.
    for (ClassLoader loader :
        Arrays.asList(
            VendorDrivers.class.getClassLoader(), Thread.currentThread().getContextClassLoader())) {
      for (Driver driver : provided(loader)) {
        if (driver.acceptsURL(url)) {
          return driver;
        }
      }
    }
    // The rest of the URL may hold a password.
    Matcher scheme = SCHEME.matcher(url);
    throw new SQLException(
        "No JDBC driver accepts this "
            + (scheme.lookingAt() ? scheme.group() : "")
            + ": URL. Put the vendor's driver on the class path, and write jdbc:dormer: in place of the URL's jdbc:.",
        "08001");
  }

  private static List<Driver> provided(@Nullable ClassLoader loader) {
    List<Driver> drivers = new ArrayList<>();
    Iterator<Driver> providers = ServiceLoader.load(Driver.class, loader).iterator();
    while (true) {
      try {
        if (!providers.hasNext()) {
          return drivers;
        }
        drivers.add(providers.next());
      } catch (ServiceConfigurationError broken) {
        // Some other driver's fault must not hide the ones that are listed after it.
      }
    }
  }
}
