package org.dormer.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a file of queries. The top of {@code wide.sql} describes the format. */
final class Workload {
  private static final Pattern SECTION = Pattern.compile("(?ms)^--([^\n]*)\n?(.*?)(?=^--|\\z)");
  private static final Pattern MACRO = Pattern.compile("\\$\\w+");

  private final EnginePair engine;
  private final Map<String, String> macros = new HashMap<>();
  private final List<BenchmarkQuery> queries = new ArrayList<>();

  private Workload(EnginePair engine) {
    this.engine = engine;
  }

  static List<BenchmarkQuery> read(String file, EnginePair engine) throws IOException {
    Workload workload = new Workload(engine);
    try (InputStream in = Objects.requireNonNull(Workload.class.getResourceAsStream(file), file)) {
      Pattern.compile("\n\n+")
          .splitAsStream(new String(in.readAllBytes(), UTF_8))
          .filter(block -> block.startsWith("--"))
          .forEach(workload::add);
    }
    return workload.queries;
  }

  private void add(String block) {
    Matcher section = SECTION.matcher(block);
    section.find();
    List<String> heading = words(section.group(1));
    Map<String, String> texts = new HashMap<>();
    if (!section.group(2).isBlank()) {
      texts.put(BenchmarkQuery.ITSELF, section.group(2));
    }
    while (section.find()) {
      List<String> label = new ArrayList<>(words(section.group(1)));
      if (isForThisEngine(label)) {
        label.removeAll(engine.dialects());
        texts.put(String.join(" ", label), section.group(2));
      }
    }
    texts.replaceAll((role, text) -> expand(text.strip()));
    String name = heading.get(0);
    if (!texts.containsKey(BenchmarkQuery.ITSELF)) {
      return;
    }
    if (MACRO.matcher(name).matches()) {
      macros.put(name, texts.get(BenchmarkQuery.ITSELF));
    } else {
      queries.add(new BenchmarkQuery(name, Set.copyOf(heading.subList(1, heading.size())), texts));
    }
  }

  private boolean isForThisEngine(List<String> label) {
    return engine.dialects().contains(label.get(0))
        || List.of(EnginePair.values()).stream().noneMatch(any -> any.label().equals(label.get(0)));
  }

  private String expand(String text) {
    return MACRO
        .matcher(text)
        .replaceAll(
            use ->
                Matcher.quoteReplacement(
                    Objects.requireNonNull(macros.get(use.group()), use.group() + " is unknown")));
  }

  private static List<String> words(String line) {
    return List.of(line.strip().split(" +"));
  }
}
