package org.dormer.cli;

import io.netty.util.ResourceLeakDetector;
import java.io.IOException;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import org.dormer.proxy.Proxy;
import org.dormer.proxy.config.Configuration;
import org.dormer.proxy.config.ProxyOptions;
import org.dormer.proxy.config.SettingSources;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** {@code dormer proxy}: runs until a signal ends the JVM. */
@Command(
    name = "proxy",
    description = "Serve MySQL clients, with window functions.",
    abbreviateSynopsis = true,
    sortOptions = false,
    usageHelpWidth = 100,
    footer = {
      "",
      "Defaults are in brackets. An option such as --spill-dir can also be set by the variable "
          + "DORMER_PROXY_SPILL_DIR, or by the line 'spill-dir = DIR' in the file. "
          + "Arguments override variables, which override the file.",
      "",
      "Exit status: 1 if the proxy cannot start, 2 for wrong settings, 143 after SIGTERM."
    })
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ProxyCommand implements Callable<Integer> {
  @Spec CommandSpec spec;
  @Mixin ProxyOptions options;

  @Override
  public Integer call() throws InterruptedException {
    // It takes a stack trace for some of the buffers, which is for tests to pay for.
    ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.DISABLED);
    try {
      Proxy proxy =
          new Proxy(new Configuration(options, SettingSources.complete(spec, System.getenv())));
      Runtime.getRuntime().addShutdownHook(new Thread(proxy::close, "dormer-drain"));
      proxy.announce();
      proxy.awaitClosed();
      return ExitCode.OK;
    } catch (IllegalArgumentException e) {
      throw new ParameterException(spec.commandLine(), e.getMessage(), e);
    } catch (IOException | SQLException e) {
      spec.commandLine().getErr().println(e.getMessage());
      return ExitCode.SOFTWARE;
    }
  }
}
