package org.dormer.driver.spring;

import java.util.Map;
import org.dormer.driver.DormerDriver;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;

/**
 * Names the driver for a Dormer URL. Spring Boot derives the class from a fixed list of URL
 * prefixes, and does not start without one. A class that the application names still wins.
 */
public final class DriverClassInitializer
    implements ApplicationContextInitializer<ConfigurableApplicationContext> {
  @Override
  public void initialize(ConfigurableApplicationContext context) {
    ConfigurableEnvironment environment = context.getEnvironment();
    if (DormerDriver.isDormerUrl(url(environment))) {
      Map<String, Object> driver =
          Map.of("spring.datasource.driver-class-name", DormerDriver.class.getName());
      environment.getPropertySources().addLast(new MapPropertySource("dormer", driver));
    }
  }

  private static String url(ConfigurableEnvironment environment) {
    // Unlike getProperty, this tolerates a placeholder that only a later source can fill.
    return environment.resolvePlaceholders("${spring.datasource.url:}");
  }
}
