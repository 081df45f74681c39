package org.dormer.rewriter.optimizer;

import com.google.common.collect.Sets;
import java.util.List;
import java.util.Set;

/**
 * The rules that are switched on. Tests switch them off to see that no answer changes.
 *
 * @param disabled the names of the others
 */
public record RuleSet(Set<String> disabled) {
  public static final RuleSet ALL = new RuleSet(Set.of());

  /** Names of rules with commas between them, or {@code all}. */
  public static final String PROPERTY = "dormer.optimizer.disabled";

  /** The name for the binder's one choice of speed: to compute a costly WITH query only once. */
  public static final String SHARING = "ShareCommonTables";

  /** As the JVM's {@link #PROPERTY} has it now. This loads no rule. */
  public static RuleSet configured() {
    String names = System.getProperty(PROPERTY, "").strip();
    return names.isEmpty() ? ALL : new RuleSet(Set.copyOf(List.of(names.split("\\s*,\\s*", -1))));
  }

  public boolean has(String rule) {
    return !disabled.contains(rule) && !disabled.contains("all");
  }

  public RuleSet without(String rule) {
    return new RuleSet(Set.copyOf(Sets.union(disabled, Set.of(rule))));
  }
}
