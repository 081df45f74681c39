package org.dormer.rewriter.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.dormer.rewriter.syntax.Expr.Form;
import org.dormer.rewriter.syntax.Grammar.Trait;

/** Finds the operands of an expression, by the operator precedence of its backend. */
final class ExpressionParser {
  private static final Set<String> NEGATABLE =
      Grammar.words("IN BETWEEN LIKE REGEXP RLIKE GLOB MATCH NULL");
  private static final Set<String> CONNECTIVES = Grammar.words("AND OR");
  private static final Set<String> TRUTH_VALUES = Grammar.words("NULL TRUE FALSE UNKNOWN");
  private static final Set<String> QUANTIFIERS = Grammar.words("ANY SOME ALL");
  private static final Set<String> LITERAL_PREFIXES = Grammar.words("DATE TIME TIMESTAMP N");

  private static final Set<String> UNITS = Grammar.words("YEAR MONTH DAY HOUR MINUTE SECOND");
  private static final Set<String> CLOCKS = Grammar.words("DATE TIME TIMESTAMP");

  private final Cursor cursor;
  private final Grammar grammar;
  private int depth;

  ExpressionParser(Cursor cursor) {
    this.cursor = cursor;
    this.grammar = cursor.grammar();
  }

  Expr expression() {
    return above(0);
  }

  /** An expression whose operators all bind more tightly than this one. */
  Expr tighterThan(String operator) {
    return above(grammar.infix().getOrDefault(operator, 0));
  }

  private Expr above(int power) {
    Expr.checkDepth(++depth, cursor.here());
    Expr left = prefixed();
    for (int next = infixPower(); next > power; next = infixPower()) {
      left = atConnective() ? chain(left, next) : infix(left, next);
    }
    depth--;
    return left;
  }

  private boolean atConnective() {
    return CONNECTIVES.contains(synonym(cursor.peek().text()));
  }

  /** Programs write thousands of terms with OR or AND. These associate, so no depth is needed. */
  private Expr chain(Expr first, int power) {
    String operator = synonym(cursor.peek().text());
    List<Expr> terms = new ArrayList<>(List.of(first));
    while (infixPower() == power && synonym(cursor.peek().text()).equals(operator)) {
      cursor.take();
      terms.add(above(power));
    }
    return balanced(operator, terms);
  }

  private Expr balanced(String operator, List<Expr> terms) {
    if (terms.size() == 1) {
      return terms.get(0);
    }
    int middle = (terms.size() + 1) / 2;
    Expr left = balanced(operator, terms.subList(0, middle));
    Expr right = balanced(operator, terms.subList(middle, terms.size()));
    Span span = new Span(cursor.tokens(), left.span().from(), right.span().to());
    return new Expr(Form.OPERATOR, operator, span, List.of(left, right));
  }

  private Expr prefixed() {
    if (!cursor.peek().isAny(grammar.prefix().keySet())) {
      return suffixed(primary());
    }
    int start = cursor.index();
    String operator = cursor.take().text();
    Expr operand = above(grammar.prefix().getOrDefault(operator, 0));
    return node(Form.OPERATOR, operator.equals("!") ? "NOT" : operator, start, List.of(operand));
  }

  /** An operand with the standard's operators that follow it. */
  private Expr suffixed(Expr operand) {
    int start = operand.span().from();
    if (!grammar.has(Trait.STANDARD_PHRASES)) {
      return operand;
    } else if (cursor.accept("AT", "TIME", "ZONE")) {
      return node(Form.OPERATOR, "AT TIME ZONE", start, List.of(operand, primary()));
    } else if (grammar.has(Trait.BARE_INTERVALS) && cursor.peek().isAny(UNITS)) {
      return node(Form.INTERVAL, unit(), start, List.of(operand));
    }
    return operand;
  }

  private int infixPower() {
    boolean negated = cursor.at("NOT") && cursor.peek(1).isAny(NEGATABLE);
    Token operator = cursor.peek(negated ? 1 : 0);
    if (negated && operator.is("NULL")) {
      return grammar.infix().getOrDefault("NOTNULL", 0);
    } else if ((operator.is("SOUNDS") && !cursor.peek(1).is("LIKE"))
        || (operator.is("MEMBER") && !cursor.peek(1).is("OF"))) {
      return 0;
    }
    return operator.isAny(grammar.infix().keySet())
        ? grammar.infix().getOrDefault(operator.text(), 0)
        : 0;
  }

  private Expr infix(Expr left, int power) {
    int start = left.span().from();
    String not = cursor.accept("NOT") ? "NOT " : "";
    String operator = cursor.take().text();
    List<Expr> operands = new ArrayList<>(List.of(left));
    switch (operator) {
      case "COLLATE" -> {
        return node(Form.COLLATE, Token.fold(cursor.name("a collation")), start, operands);
      }
      case "ISNULL", "NOTNULL", "NULL" -> {
        return node(
            Form.OPERATOR, operator.equals("ISNULL") ? "IS NULL" : "IS NOT NULL", start, operands);
      }
      case "IS" -> operator = is(power, operands);
      case "BETWEEN" -> {
        operands.add(tighterThan("AND"));
        cursor.expect("AND");
        operands.add(above(power));
      }
      case "IN" -> in(operands);
      case "SOUNDS", "MEMBER" -> {
        operator += " " + cursor.take().text();
        operands.add(above(power));
      }
      case ":=" -> {
        // The variable is assigned to, so it must stay in the text.
        return node(Form.OPERATOR, operator, start, List.of(expression()));
      }
      default -> {
        operands.add(above(power));
        if (NEGATABLE.contains(operator)) {
          escape(power, operands);
        }
      }
    }
    return node(Form.OPERATOR, not + synonym(operator), start, operands);
  }

  private String synonym(String operator) {
    return switch (operator) {
      case "&&" -> "AND";
      case "||" -> grammar.has(Trait.PIPES_AS_OR) ? "OR" : operator;
      case "==" -> "=";
      case "!=" -> "<>";
      case "MOD" -> "%";
      default -> operator;
    };
  }

  private String is(int power, List<Expr> operands) {
    String operator = cursor.accept("NOT") ? "IS NOT" : "IS";
    if (cursor.accept("DISTINCT", "FROM")) {
      operator = operator.equals("IS") ? "IS NOT" : "IS";
    } else if (cursor.peek().isAny(TRUTH_VALUES)) {
      int start = cursor.index();
      String value = cursor.take().text();
      if (infixPower() <= power) {
        return operator + " " + value;
      }
      cursor.moveTo(start);
    }
    operands.add(above(power));
    return operator;
  }

  private void in(List<Expr> operands) {
    int start = cursor.index();
    if (!cursor.at("(")) {
      primary();
      operands.add(node(Form.TABLE, "", start, List.of()));
    } else if (atSubquery()) {
      operands.add(skipped(Form.TABLE, start));
    } else if (!cursor.accept("(", ")")) {
      cursor.take();
      operands.addAll(cursor.list(this::expression));
      cursor.expect(")");
    }
  }

  private void escape(int power, List<Expr> operands) {
    if (cursor.accept("ESCAPE")) {
      operands.add(above(power));
    } else if (cursor.at("{", "ESCAPE")) {
      cursor.skip();
    }
  }

  Expr primary() {
    int start = cursor.index();
    Token token = cursor.peek();
    return switch (token.type()) {
      case NUMBER -> node(Form.NUMBER, cursor.take().text(), start, List.of());
      case STRING -> strings(Form.STRING, start);
      case BITS -> skipped(Form.LITERAL, start);
      case PARAMETER -> skipped(Form.PARAMETER, start);
      case VARIABLE -> skipped(Form.OPAQUE, start);
      case WORD -> word(start);
      case NAME -> nameOrCall(start);
      case SYMBOL, UNTERMINATED, END -> bracketed(start);
    };
  }

  private Expr word(int start) {
    Token word = cursor.peek();
    Token next = cursor.peek(1);
    if (word.isAny(Keywords.RESERVED)) {
      throw cursor.unexpected("an expression");
    } else if (word.is("NULL")) {
      return skipped(Form.NULL, start);
    } else if (cursor.accept("CASE")) {
      return caseExpression(start);
    } else if (word.is("INTERVAL") && atInterval()) {
      return interval();
    } else if (grammar.has(Trait.STANDARD_PHRASES) && skipPhrase()) {
      return node(Form.OPAQUE, Expr.PHRASE, start, List.of());
    } else if (grammar.has(Trait.PREFIXED_LITERALS)
        && (word.isAny(LITERAL_PREFIXES) || word.text().startsWith("_"))
        && (next.type() == Token.Type.STRING || next.type() == Token.Type.BITS)) {
      cursor.take();
      return strings(Form.LITERAL, start);
    } else if (next.is("(") && (word.is("EXISTS") || word.isAny(QUANTIFIERS) || word.is("ROW"))) {
      cursor.take();
      if (word.is("ROW")) {
        return node(Form.ROW, "", start, bracketed(cursor.index()).operands());
      }
      return skipped(word.is("EXISTS") ? Form.OPAQUE : Form.TABLE, start);
    }
    return nameOrCall(start);
  }

  private boolean skipPhrase() {
    if (cursor.at("CURRENT") && cursor.peek(1).isAny(CLOCKS)) {
      cursor.moveTo(cursor.index() + 2);
    } else if (cursor.accept("NEXT", "VALUE", "FOR") || cursor.accept("CURRENT", "VALUE", "FOR")) {
      do {
        cursor.name("a sequence");
      } while (cursor.accept("."));
    } else {
      return false;
    }
    return true;
  }

  private boolean atInterval() {
    Token.Type next = cursor.peek(1).type();
    return grammar.has(Trait.STANDARD_PHRASES)
        ? next == Token.Type.STRING || next == Token.Type.NUMBER
        : grammar.has(Trait.INTERVALS) && !atIntervalFunction();
  }

  /** INTERVAL(n, a, b) is a function; INTERVAL (n) DAY is not. */
  private boolean atIntervalFunction() {
    Tokens tokens = cursor.tokens();
    int open = cursor.index() + 1;
    for (int i = open + 1; i < tokens.partner(open); i = tokens.after(i)) {
      if (tokens.get(i).is(",")) {
        return true;
      }
    }
    return false;
  }

  Expr interval() {
    int start = cursor.index();
    cursor.expect("INTERVAL");
    Expr amount = grammar.has(Trait.BARE_INTERVALS) ? primary() : expression();
    if (cursor.peek().type() != Token.Type.WORD
        || cursor.at("PRECEDING")
        || cursor.at("FOLLOWING")) {
      throw cursor.unexpected("a unit such as DAY");
    }
    return node(Form.INTERVAL, unit(), start, List.of(amount));
  }

  /** DAY(3) TO SECOND is named DAY_SECOND, as MySQL spells it. */
  private String unit() {
    String unit = field();
    return cursor.accept("TO") ? unit + "_" + field() : unit;
  }

  private String field() {
    String field = cursor.take().text();
    if (cursor.at("(")) {
      cursor.skip();
    }
    return field;
  }

  private Expr strings(Form form, int start) {
    do {
      cursor.take();
    } while (grammar.has(Trait.ADJACENT_STRINGS) && cursor.peek().type() == Token.Type.STRING);
    return node(form, "", start, List.of());
  }

  private Expr nameOrCall(int start) {
    String name = cursor.take().folded();
    boolean qualified = false;
    while (cursor.accept(".")) {
      name = grammar.fold(cursor.name("a name"));
      qualified = true;
    }
    if (cursor.at("(")) {
      // A qualified name is never a built-in function.
      return new CallParser(cursor, this).call(qualified ? "." + name : name, start);
    }
    return node(Form.NAME, name, start, List.of());
  }

  private Expr caseExpression(int start) {
    List<Expr> operands = new ArrayList<>();
    Form form = cursor.at("WHEN") ? Form.SEARCHED_CASE : Form.SIMPLE_CASE;
    if (form == Form.SIMPLE_CASE) {
      operands.add(expression());
    }
    do {
      cursor.expect("WHEN");
      operands.add(expression());
      cursor.expect("THEN");
      operands.add(expression());
    } while (cursor.at("WHEN"));
    if (cursor.accept("ELSE")) {
      operands.add(expression());
    }
    cursor.expect("END");
    return node(form, "", start, operands);
  }

  private Expr bracketed(int start) {
    if (atSubquery()) {
      return skipped(Form.OPAQUE, start);
    } else if (cursor.accept("(")) {
      List<Expr> operands = cursor.list(this::expression);
      cursor.expect(")");
      return node(operands.size() == 1 ? Form.PARENTHESES : Form.ROW, "", start, operands);
    } else if (cursor.accept("{", "FN")) {
      Expr call = expression();
      cursor.expect("}");
      // The vendor's driver may rewrite the escape, so only its arguments are operands.
      return node(
          Form.FUNCTION,
          "{}",
          start,
          call.form() == Form.FUNCTION ? call.operands() : List.of(call));
    } else if (cursor.at("{")) {
      return skipped(Form.LITERAL, start);
    }
    throw cursor.unexpected("an expression");
  }

  private boolean atSubquery() {
    return cursor.tokens().startsSubquery(cursor.index());
  }

  /** Ends a leaf with the next token or bracket. */
  private Expr skipped(Form form, int start) {
    cursor.skip();
    return node(form, "", start, List.of());
  }

  private Expr node(Form form, String name, int start, List<Expr> operands) {
    return new Expr(form, name, cursor.since(start), operands);
  }
}
