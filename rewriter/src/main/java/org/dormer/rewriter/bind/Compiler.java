package org.dormer.rewriter.bind;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.dormer.evaluator.scalar.Scalar;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Encoding;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Conditions;
import org.dormer.rewriter.dialect.Probes;
import org.dormer.rewriter.dialect.Semantics;
import org.dormer.rewriter.dialect.UploadRules.Operand;
import org.dormer.rewriter.expression.BackendCall;
import org.dormer.rewriter.expression.BackendColumn;
import org.dormer.rewriter.expression.LocalCall;
import org.dormer.rewriter.expression.NotLocal;
import org.dormer.rewriter.expression.OverCall;
import org.dormer.rewriter.expression.Scope;
import org.dormer.rewriter.expression.Shortcut;
import org.dormer.rewriter.expression.SubqueryColumn;
import org.dormer.rewriter.expression.Term;
import org.dormer.rewriter.relation.RemoteProjection;
import org.dormer.rewriter.syntax.Expr;
import org.dormer.rewriter.syntax.Expr.Form;
import org.dormer.rewriter.syntax.Keywords;
import org.dormer.rewriter.syntax.WindowSpec;

/** Turns the expressions of one query block into terms. */
final class Compiler implements Scope {
  /** Where the compiler's terms start from. */
  @FunctionalInterface
  interface Leaves {
    /** The term for an expression that is not computed from its operands. */
    Optional<Term> find(Expr expr, Compiler compiler);

    /** The window of a call, with all that it inherits. */
    default WindowSpec window(Expr call) {
      throw new NotLocal();
    }

    /** Whether the modern engine stores these leaves, as it does below the windows of many rows. */
    default boolean areStored() {
      return false;
    }

    default boolean hasTables() {
      return true;
    }
  }

  private final Context context;
  private final Semantics semantics;
  private final Leaves leaves;
  private final List<OverCall> windows = new ArrayList<>();

  /** By expression and, so that ORDER BY can repeat a result at no cost, by text. */
  private final Map<Object, Term> terms = new HashMap<>();

  Compiler(Context context, Leaves leaves) {
    this.context = context;
    this.semantics = context.semantics();
    this.leaves = leaves;
  }

  /** The leaves of a block that Dormer computes: its columns, and the time of the statement. */
  static Leaves namesOnly(Function<Expr, Optional<? extends Term>> columns) {
    return (expr, compiler) -> {
      if (compiler.context.isStable(expr)) {
        return Optional.of(compiler.once(List.of(expr.sql()), () -> compiler.fetched(expr)));
      } else if (expr.form() == Form.AGGREGATE || compiler.context.isColumn(expr)) {
        return Optional.of(columns.apply(expr).orElseThrow(NotLocal::new));
      }
      return Optional.empty();
    };
  }

  private Term fetched(Expr expr) {
    context.noteAskingTheTime();
    DataType type = Probes.type(context.backend(), expr.sql());
    return LocalCall.parameter(
        expr.toString(),
        type,
        connection -> Scalar.constant(Probes.value(connection, expr.sql(), type)));
  }

  /** The window calls that have been compiled so far. */
  List<OverCall> windows() {
    return windows;
  }

  @Override
  public Term term(Expr expr) {
    Optional<Term> leaf = leaves.find(expr, this);
    if (leaf.isPresent()) {
      return leaf.get();
    } else if (expr.form() == Form.ALIAS || expr.form() == Form.PARENTHESES) {
      return term(expr.operand(0));
    }
    return once(
        context.isDeterministic(expr) && !takesRowsAsTheyCome(expr) ? expr.sql() : expr,
        () ->
            expr.form() == Form.WINDOW
                ? new WindowCompiler(expr, leaves.window(expr), semantics, this, windows::add)
                    .compile()
                : semantics
                    .scalars()
                    .compile(expr, this)
                    .filter(local -> !new Guards(context, this).protectCallIn(expr))
                    .or(() -> moved(expr))
                    .or(() -> inTable(expr))
                    .orElseGet(() -> upload(expr)));
  }

  private Optional<OverCall> moved(Expr expr) {
    Optional<OverCall> call = MovedFunction.of(expr, semantics.scalars(), this);
    call.ifPresent(windows::add);
    return call;
  }

  /** An expression that the block below computes, since only there its columns have their types. */
  private Optional<Term> inTable(Expr expr) {
    return tableColumns(expr)
        .map(
            columns ->
                SubqueryColumn.inTable(
                    columns.stream().map(this::term).toList(),
                    terms -> over(expr, columns, terms)));
  }

  /** An expression with these terms in place of its columns. */
  private Term over(Expr expr, List<Expr> columns, List<Term> terms) {
    Function<List<Sql>, Sql> template =
        names -> expr.sql(part -> columns.contains(part) ? names.get(columns.indexOf(part)) : null);
    BackendCall term = new BackendCall(expr.toString(), DataType.DYNAMIC, terms, template, true);
    return semantics.uploads().corrected(describe(term), expr, this);
  }

  /** The columns that an expression reads, if it belongs in their table and can go there. */
  private Optional<List<Expr>> tableColumns(Expr expr) {
    if (!readsInPlace()
        || expr.hasWindow()
        || expr.contains(Form.AGGREGATE)
        || !Set.of(Form.FUNCTION, Form.OPERATOR, Form.SEARCHED_CASE, Form.SIMPLE_CASE)
            .contains(expr.form())) {
      return Optional.empty();
    }
    Map<Expr, List<Expr>> paths = new LinkedHashMap<>();
    boolean belongs =
        collect(new ArrayList<>(List.of(expr)), paths, path -> false)
            && paths.values().stream().anyMatch(path -> semantics.uploads().needsTable(path, this))
            && SubqueryColumn.areOneRow(
                paths.keySet().stream().map(this::term).toList(),
                paths.values().stream().allMatch(path -> semantics.uploads().keepsNull(path)));
    return belongs ? Optional.of(List.copyOf(paths.keySet())) : Optional.empty();
  }

  private Term upload(Expr expr) {
    BackendCall term = stored(typed(remote(expr), expr), expr);
    return term.isRepeatable() || term.isPulled()
        ? term
        : semantics.uploads().evaluatedOnce(term, this);
  }

  /** The modern engine stores what it computes from a window, like the window's own result. */
  private BackendCall stored(BackendCall described, Expr expr) {
    BackendCall term = semantics.uploads().corrected(described, expr, this);
    return expr.hasWindow()
        ? term.withType(
            semantics.windows().valueType(term.type(), this).withNullable(term.type().nullable()))
        : term;
  }

  @Override
  public Term shortcut(Expr expr, Shortcut shortcut) {
    NotLocal.unless(!isConstant(expr) && context.isDeterministic(expr));
    return once(
        List.of(Shortcut.class, expr.sql()),
        () -> {
          BackendCall call = remote(expr);
          NotLocal.unless(call.isRepeatable() && !call.isPulled());
          DataType type = shortcut.type();
          return shortcut(
              type == null ? stored(typedByInputs(call, expr), expr) : call.withType(type),
              shortcut);
        });
  }

  @Override
  public Term shortcut(BackendCall call, Shortcut shortcut) {
    return new RemoteProjection(List.of(call), semantics, this).behind(shortcut);
  }

  /**
   * A type that follows from those of the inputs is not asked for again when the plan is reused.
   */
  private BackendCall typedByInputs(BackendCall call, Expr expr) {
    return expr.contains(Form.PARAMETER)
        ? describe(call)
        : call.withType(context.backend().implied().describe(prototype(call)).get(0).type());
  }

  /** The type of a condition on uploaded values is not asked for again when the plan is reused. */
  private BackendCall typed(BackendCall call, Expr expr) {
    if (call.isPulled() || !call.isRepeatable() || !Conditions.isCondition(expr)) {
      return describe(call);
    }
    DataType type = context.backend().implied().describe(prototype(call)).get(0).type();
    // A parameter may be NULL next time.
    return call.withType(context.isSelfContained(expr.span()) ? type : type.withNullable(true));
  }

  /** The term for an expression that has a slot, but is computed from its parts. */
  Term fromParts(Expr expr, BackendColumn whole) {
    // A constant has no parts, and is pulled with the slot that it ignores.
    return once(
        whole,
        () ->
            isConstant(expr)
                ? new BackendCall(
                    expr.toString(), whole.type(), List.of(whole), unused -> expr.sql(), true)
                : typedLike(whole, remote(expr)));
  }

  /** MySQL 5 takes the text of an average for bytes, but not once the average is stored. */
  private BackendCall typedLike(BackendColumn whole, BackendCall parts) {
    return whole.type().encoding() == Encoding.BYTES
        ? describe(parts)
        : parts.withType(whole.type());
  }

  /** Two such calls may differ, if a window between them sorts the rows. */
  private static boolean takesRowsAsTheyCome(Expr expr) {
    return expr.form() == Form.WINDOW
        && !Keywords.AGGREGATES.contains(expr.name())
        && expr.over().window().base() == null
        && expr.over().window().inputs().isEmpty();
  }

  private Term once(Object key, Supplier<Term> compilation) {
    Term term = terms.get(key);
    if (term == null) {
      term = compilation.get();
      terms.put(key, term);
    }
    return term;
  }

  @Override
  public Optional<Term> stored(Expr expr) {
    return expr.form() == Form.WINDOW || expr.form() == Form.ALIAS
        ? Optional.of(term(expr))
        : leaves.find(expr, this);
  }

  @Override
  public boolean isConstant(Expr expr) {
    return context.isConstant(expr);
  }

  @Override
  public boolean readsInPlace() {
    return !leaves.areStored();
  }

  @Override
  public boolean hasTables() {
    return leaves.hasTables();
  }

  @Override
  public BackendCall describe(BackendCall term) {
    return term.withType(context.backend().describe(prototype(term)).get(0).type());
  }

  @Override
  public Sql prototype(Term term) {
    if (term instanceof LocalCall local) {
      return prototype(local.model().orElseThrow());
    } else if (!term.isPulled()) {
      return new RemoteProjection(List.of((BackendCall) term), semantics, this).prototype();
    }
    Term first = term;
    while (!(first instanceof BackendColumn)) {
      first = first.inputs().get(0);
    }
    return ((BackendColumn) first).owner().prototype(List.of(term));
  }

  /** The user's text over its stored parts, as yet without a type. */
  private BackendCall remote(Expr expr) {
    Map<Expr, List<Expr>> paths = new LinkedHashMap<>();
    boolean repeatable = collect(new ArrayList<>(List.of(expr)), paths, path -> false);
    boolean pulled = paths.keySet().stream().allMatch(part -> term(part).isPulled());
    if (!pulled) {
      paths.clear();
      collect(
          new ArrayList<>(List.of(expr)),
          paths,
          path ->
              LocalTests.endsInOne(path, semantics.scalars(), this)
                  || semantics.scalars().readsInTable(path.get(path.size() - 1), this)
                  || semantics.uploads().isComputedFirst(path, this)
                  || tableColumns(path.get(path.size() - 1)).isPresent());
    }
    List<Expr> parts = List.copyOf(paths.keySet());
    List<Operand> operands =
        paths.values().stream()
            .map(
                path ->
                    pulled
                        ? semantics.uploads().pulledOperand(path, this)
                        : semantics.uploads().operand(path, this))
            .toList();
    Function<List<Sql>, Sql> template =
        references ->
            expr.sql(
                part -> {
                  int index = parts.indexOf(part);
                  return index < 0
                      ? null
                      : operands.get(index).reference().apply(references.get(index));
                });
    return new BackendCall(
        expr.toString(),
        DataType.DYNAMIC,
        operands.stream().map(Operand::term).toList(),
        template,
        repeatable);
  }

  /**
   * Finds the stored parts below the last expression of a path, and tells whether the rest is pure.
   */
  private boolean collect(
      List<Expr> path, Map<Expr, List<Expr>> paths, Predicate<List<Expr>> alsoPart) {
    Expr expr = path.get(path.size() - 1);
    if (path.size() > 1 && (stored(expr).isPresent() || alsoPart.test(path))) {
      paths.put(expr, List.copyOf(path));
      return true;
    }
    if (expr.form() == Form.OPAQUE || Sequences.isOne(expr, semantics)) {
      // Rows go back in batches. Where it can, the backend then runs the whole block instead.
      Sequences.refuseIn(expr.span(), semantics);
    }
    boolean pure =
        switch (expr.form()) {
          case FUNCTION -> semantics.isPure(expr.name());
          case TABLE, OPAQUE -> false;
          default -> !expr.name().equals(":=");
        };
    for (Expr operand : expr.operands()) {
      path.add(operand);
      pure &= collect(path, paths, alsoPart);
      path.remove(path.size() - 1);
    }
    return pure;
  }
}
