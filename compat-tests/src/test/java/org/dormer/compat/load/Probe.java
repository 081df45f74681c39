package org.dormer.compat.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.tools.attach.VirtualMachine;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.net.URI;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.ObjectName;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;
import org.dormer.compat.clients.ProxyProcess;

/** Looks into a proxy's process: by its metrics, by JMX and by {@code /proc}. */
final class Probe implements AutoCloseable {
  private final long pid;
  private final URI metrics;
  private final JMXConnector management;

  @SuppressWarnings("BanJNDI") // The other end is a process that the test has just started.
  Probe(ProxyProcess proxy) throws Exception {
    pid = proxy.pid();
    metrics = URI.create("http://" + proxy.awaitLog("metrics on (\\S+)").group(1) + "/metrics");
    VirtualMachine machine = VirtualMachine.attach(Long.toString(pid));
    try {
      management =
          JMXConnectorFactory.connect(new JMXServiceURL(machine.startLocalManagementAgent()));
    } finally {
      machine.detach();
    }
  }

  long metric(String series) throws IOException {
    try (InputStream page = metrics.toURL().openStream()) {
      return number(new String(page.readAllBytes(), UTF_8), "(?m)^" + series + " (\\S+)");
    }
  }

  Usage usage() throws IOException, JMException {
    // This collects first, and counts only what is left.
    long heap = number(diagnose("gcClassHistogram"), "Total +\\d+ +(\\d+)");
    long direct = number(diagnose("vmNativeMemory"), "Other \\(reserved=\\d+KB, committed=(\\d+)");
    List<String> threads =
        threads()
            .map(ThreadInfo::getThreadName)
            .filter(name -> !name.matches("(RMI|JMX) .*"))
            .toList();
    long workers = threads.stream().filter(name -> name.startsWith("dormer-worker")).count();
    return new Usage(heap, direct << 10, descriptors().size(), workers, threads.size() - workers);
  }

  /** The threads that are at work on a statement, or watch over one. */
  List<ThreadInfo> busyThreads() throws IOException {
    return threads()
        .filter(
            thread ->
                Stream.of(thread.getStackTrace())
                    .anyMatch(
                        frame ->
                            frame.getClassName().matches("org\\.dormer\\..*(Client|Watchdog)")))
        .toList();
  }

  /** What each open descriptor stands for. */
  List<Path> descriptors() throws IOException {
    List<Path> targets = new ArrayList<>();
    try (DirectoryStream<Path> links = Files.newDirectoryStream(Path.of("/proc/" + pid + "/fd"))) {
      for (Path link : links) {
        try {
          targets.add(Files.readSymbolicLink(link));
        } catch (NoSuchFileException closedMeanwhile) {
          // It no longer counts.
        }
      }
    }
    return targets;
  }

  private Stream<ThreadInfo> threads() throws IOException {
    ThreadMXBean threads =
        ManagementFactory.getPlatformMXBean(
            management.getMBeanServerConnection(), ThreadMXBean.class);
    return Stream.of(threads.dumpAllThreads(false, false)).filter(Objects::nonNull);
  }

  private String diagnose(String command) throws IOException, JMException {
    return (String)
        management
            .getMBeanServerConnection()
            .invoke(
                new ObjectName("com.sun.management:type=DiagnosticCommand"),
                command,
                new Object[] {new String[0]},
                new String[] {String[].class.getName()});
  }

  private static long number(String text, String regex) {
    Matcher match = Pattern.compile(regex).matcher(text);
    assertThat(match.find()).as("%s in %s", regex, text).isTrue();
    return (long) Double.parseDouble(match.group(1));
  }

  @Override
  public void close() throws IOException {
    management.close();
  }
}
