package org.dormer.rewriter.bind;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Ordering;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.WindowSpec;

/** The WINDOW clause of a query block. */
final class NamedWindows {
  private final Map<String, WindowSpec> written;
  private final Map<String, WindowSpec> resolved = new HashMap<>();
  private final Set<String> resolving = new HashSet<>();

  /** Checks every definition, also those that no call uses. */
  NamedWindows(Map<String, WindowSpec> written) {
    this.written = written;
    written.values().forEach(this::resolve);
  }

  /** A window with all that it inherits. */
  WindowSpec resolve(WindowSpec window) {
    Span name = window.base();
    if (name == null) {
      return window;
    }
    WindowSpec base = named(name);
    if (window.isReference()) {
      return base;
    } else if (!window.partitionBy().isEmpty()) {
      throw name.error(
          Problem.REDEFINED_PARTITION,
          "A window that extends `" + name.text() + "` cannot have a PARTITION BY");
    } else if (!window.orderBy().isEmpty() && !base.orderBy().isEmpty()) {
      throw name.error(
          Problem.REDEFINED_ORDER, "The window `" + name.text() + "` already has an ORDER BY");
    } else if (base.frame() != null) {
      throw name.error(
          Problem.INHERITED_FRAME,
          "The window `" + name.text() + "` has a frame, so it cannot be extended",
          "Write OVER " + name.text() + " without parentheses to use it as it is.");
    }
    List<Ordering> orderBy = base.orderBy().isEmpty() ? window.orderBy() : base.orderBy();
    return new WindowSpec(window.span(), null, base.partitionBy(), orderBy, window.frame());
  }

  private WindowSpec named(Span name) {
    String key = name.first().folded();
    WindowSpec known = resolved.get(key);
    if (known != null) {
      return known;
    }
    WindowSpec definition = written.get(key);
    if (definition == null) {
      throw name.error(Problem.UNKNOWN_WINDOW, "No window is named `" + name.text() + "`");
    } else if (!resolving.add(key)) {
      throw name.error(Problem.CIRCULAR_WINDOW, "The window `" + name.text() + "` extends itself");
    } else if (resolving.size() > Expr.MAX_DEPTH) {
      throw name.error(
          Problem.UNSUPPORTED, "More than " + Expr.MAX_DEPTH + " windows extend one another");
    }
    WindowSpec window = resolve(definition);
    resolving.remove(key);
    resolved.put(key, window);
    return window;
  }
}
