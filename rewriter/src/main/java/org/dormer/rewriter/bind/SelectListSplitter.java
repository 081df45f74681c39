package org.dormer.rewriter.bind;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.function.FunctionCatalog;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.Select;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.Token;
import org.dormer.rewriter.syntax.WindowSpec;
import org.jspecify.annotations.Nullable;

/** Decides which parts of a query block the backend computes. Each such part gets a slot. */
final class SelectListSplitter {
  private final Context context;
  private final Semantics semantics;
  private final NamedWindows named;
  private final Results results;
  private final @Nullable Expr qualify;
  private final Set<List<String>> groupSpellings;
  private final boolean splits;
  private final boolean grouped;
  private final List<Expr> slots = new ArrayList<>();
  private final Map<Expr, Integer> slotOf = new HashMap<>();
  private final Map<Object, Integer> slotOfText = new HashMap<>();
  private final Set<Expr> split = new HashSet<>();
  private final Map<Expr, Expr> resolvedKeys = new HashMap<>();

  /** Results without a window take the first slots, in order, each its own. */
  SelectListSplitter(Select select, Results results, Context context) {
    this.context = context;
    this.semantics = context.semantics();
    this.named = new NamedWindows(select.windows());
    this.results = results;
    this.qualify = select.qualify();
    this.groupSpellings =
        qualify == null
            ? Set.of()
            : select.groups().stream()
                .map(results::grouping)
                .map(SelectListSplitter::spelling)
                .collect(Collectors.toSet());
    this.splits = semantics.has(Semantics.DialectTrait.SPLITS_RESULTS) && !select.isOneGroup();
    this.grouped = !select.groupBy().isEmpty();
    List<Expr> expressions = results.all().stream().map(Select.Result::expr).toList();
    expressions.stream().filter(expr -> !expr.hasWindow()).forEach(this::addSlot);
    expressions.forEach(this::add);
  }

  List<Expr> slots() {
    return slots;
  }

  OptionalInt slot(Expr expr) {
    Integer slot = slotOf.get(expr);
    return slot == null ? OptionalInt.empty() : OptionalInt.of(slot);
  }

  /** Cuts an expression whose value is needed for every row. */
  void add(Expr expr) {
    if (needsResults(expr)) {
      addParts(expr);
    } else {
      store(expr);
      if (splits && !isStorable(expr.bare()) && expr.bare().form() != Form.ROW && split.add(expr)) {
        expr.operands().forEach(this::addParts);
      }
    }
  }

  /** Whether the slot of an expression only describes it, and its value comes from its parts. */
  boolean isSplit(Expr expr) {
    return split.contains(expr);
  }

  /** The window of a call, with what it inherits and the aliases in its keys resolved. */
  WindowSpec window(Expr call) {
    WindowSpec window = named.resolve(call.over().window());
    boolean qualifying = qualify != null && qualify.span().contains(call.span());
    return new WindowSpec(
        window.span(),
        null,
        window.partitionBy().stream().map(key -> key(key, qualifying)).toList(),
        window.orderBy().stream()
            .map(ordering -> ordering.with(key(ordering.expr(), qualifying)))
            .toList(),
        window.frame());
  }

  /** Only within a larger expression, or in QUALIFY, can the key of a window use an alias. */
  private Expr key(Expr written, boolean qualifying) {
    if (written.isDigits() && semantics.has(Semantics.DialectTrait.REJECTS_WINDOW_POSITIONS)) {
      throw written
          .span()
          .error(
              Problem.WINDOW_ORDER_BY_POSITION,
              "A window cannot refer to a result by its position",
              "Repeat the expression.");
    }
    return written.bare().isSimpleName() && !qualifying
        ? written
        : resolvedKeys.computeIfAbsent(written, results::withAliases);
  }

  private void addParts(Expr expr) {
    addParts(expr, false);
  }

  private void addParts(Expr expr, boolean inBranch) {
    if (expr.form() == Form.WINDOW) {
      addCall(expr);
    } else if (expr.form() == Form.ALIAS) {
      add(expr.operand(0));
    } else if (context.isConstant(expr)) {
      return;
    } else if (!needsResults(expr) && isStorable(expr) && !(inBranch && mustWait(expr))) {
      store(expr);
    } else {
      for (Expr operand : expr.operands()) {
        addParts(operand, inBranch || (isChoice(expr) && operand != expr.operand(0)));
      }
    }
  }

  private static boolean isChoice(Expr expr) {
    return expr.form() == Form.SEARCHED_CASE
        || expr.form() == Form.SIMPLE_CASE
        || (expr.form() == Form.FUNCTION && expr.name().equals("COALESCE"));
  }

  /** An expression of GROUP BY has been computed already, and its parts are out of reach. */
  private boolean mustWait(Expr part) {
    return part.form() != Form.AGGREGATE
        && !part.operands().isEmpty()
        && (!grouped || part.contains(Form.AGGREGATE))
        && semantics.awaitsItsBranch(part);
  }

  /** Whether it reads a window, or a result that would differ if the backend computed it again. */
  private boolean needsResults(Expr expr) {
    return expr.hasWindow()
        || qualifiesByGroup(expr)
        || (splits && grouped && expr.form() != Form.ALIAS && readsComputedAlias(expr))
        || (!expr.contains(Form.AGGREGATE)
            && expr.parts()
                .anyMatch(
                    part ->
                        part.form() == Form.ALIAS && semantics.isVolatile(part.operand(0).span())));
  }

  /** Spelled out within a larger expression, such a result would no longer count as grouped. */
  private static boolean readsComputedAlias(Expr expr) {
    return switch (expr.form()) {
      case ALIAS -> expr.bare().form() != Form.NAME && !expr.contains(Form.AGGREGATE);
      case AGGREGATE, OPAQUE, TABLE -> false;
      default -> expr.operands().stream().anyMatch(SelectListSplitter::readsComputedAlias);
    };
  }

  /** MySQL 5 knows a grouped expression only as a whole result, and so does its ROLLUP. */
  private boolean qualifiesByGroup(Expr expr) {
    return qualify != null
        && qualify.span().contains(expr.span())
        && expr.form() != Form.AGGREGATE
        && !groupSpellings.isEmpty()
        && !groupSpellings.contains(spelling(expr))
        && expr.parts().anyMatch(part -> groupSpellings.contains(spelling(part)));
  }

  private static List<String> spelling(Expr expr) {
    Expr bare = expr.bare();
    return bare.form() == Form.NAME
        ? List.of(bare.name())
        : bare.span().stream().map(Token::folded).toList();
  }

  private boolean isStorable(Expr expr) {
    return switch (expr.form()) {
      case INTERVAL, ROW, TABLE -> false;
      case NAME, OPAQUE, AGGREGATE -> true;
      default ->
          expr.bare().form() != Form.ROW
              && (expr.operands().isEmpty()
                  || Sequences.isOne(expr, semantics)
                  || semantics.storesWhole(expr));
    };
  }

  private void addCall(Expr call) {
    FunctionCatalog.check(call);
    List<Expr> inputs = new ArrayList<>(call.operands());
    inputs.addAll(call.over().inputs());
    inputs.addAll(window(call).inputs());
    for (Expr input : inputs) {
      if (input.hasWindow()) {
        throw input
            .span()
            .error(
                Problem.MISPLACED_WINDOW,
                "`" + input + "` uses the result of a window function inside another");
      }
      add(input);
    }
  }

  private void store(Expr expr) {
    if (!slotOf.containsKey(expr)) {
      slotLike(expr).ifPresentOrElse(same -> slotOf.put(expr, same), () -> addSlot(expr));
    }
  }

  /** The expression of a slot that has the same values, if there is one. */
  Optional<Expr> stored(Expr expr) {
    return slotLike(expr).map(slots::get);
  }

  private Optional<Integer> slotLike(Expr expr) {
    return Optional.ofNullable(
            semantics.isVolatile(expr.span()) ? null : slotOfText.get(identity(expr)))
        .or(
            () ->
                IntStream.range(0, slots.size())
                    .filter(slot -> results.areOneColumn(expr, slots.get(slot)))
                    .boxed()
                    .findFirst());
  }

  private void addSlot(Expr expr) {
    slotOf.put(expr, slots.size());
    slotOfText.putIfAbsent(identity(expr), slots.size());
    slots.add(expr);
  }

  /** Equal for expressions that are spelled alike. */
  static Object identity(Expr expr) {
    if (expr.form() != Form.NAME) {
      return expr.sql();
    }
    Span name = expr.span();
    // Unless it is quoted, a word such as CURRENT_USER is not a column.
    boolean keyword = name.first().type() == Token.Type.WORD && expr.name().startsWith("CURRENT_");
    return List.of(
        name.stream().limit(name.to() - name.from() - 1L).map(Token::text).toList(),
        expr.name(),
        keyword);
  }
}
