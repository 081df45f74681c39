package org.dormer.compat;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterClassTemplateInvocationCallback;
import org.junit.jupiter.api.extension.BeforeClassTemplateInvocationCallback;
import org.junit.jupiter.api.extension.ClassTemplateInvocationContext;
import org.junit.jupiter.api.extension.ClassTemplateInvocationContextProvider;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;

/** How {@link Scratch#connect} puts Dormer before a server. */
public enum Route {
  DRIVER,
  RELAY;

  /** Tests run one at a time, so this belongs to the current one. */
  private static volatile Route current = DRIVER;

  /** The driver, but for the second run of a class with {@link DriverAndRelay}. */
  public static Route current() {
    return current;
  }

  static final class Provider implements ClassTemplateInvocationContextProvider {
    @Override
    public boolean supportsClassTemplate(ExtensionContext context) {
      return true;
    }

    @Override
    public Stream<Run> provideClassTemplateInvocationContexts(ExtensionContext context) {
      return Stream.of(values()).map(Run::new);
    }
  }

  record Run(Route route)
      implements ClassTemplateInvocationContext,
          BeforeClassTemplateInvocationCallback,
          AfterClassTemplateInvocationCallback {
    @Override
    public String getDisplayName(int invocationIndex) {
      return route.name().toLowerCase(Locale.ROOT);
    }

    @Override
    public List<Extension> getAdditionalExtensions() {
      return List.of(this);
    }

    @Override
    public void beforeClassTemplateInvocation(ExtensionContext context) {
      current = route;
    }

    @Override
    public void afterClassTemplateInvocation(ExtensionContext context) {
      current = DRIVER;
    }
  }
}
