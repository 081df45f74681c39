package org.dormer.rewriter.syntax;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.dormer.rewriter.backend.Sql;

/**
 * A statement split into its {@link Shape}, which is all that a plan is made from, and the literals
 * and comments that may differ between the executions of one plan. The backend gets those back as
 * they were written.
 *
 * <pre>{@code
 * SELECT 'eu', RANK() OVER w FROM t WHERE a > 5
 * SELECT ? AS dormer_literal_1, RANK() OVER w FROM t WHERE a > ?
 * }</pre>
 */
public final class StatementTemplate {
  private static final String EMPTY_COMMENT = "/**/";

  /** Optimizer hints, and comments that some version would run. */
  private static final Pattern DIRECTIVE =
      Pattern.compile("/\\*\\w*[+!]|--\\+|DERBY-PROPERTIES", Pattern.CASE_INSENSITIVE);

  /**
   * What statements have in common if one plan can serve them.
   *
   * @param sql has a slot for each comment that is left out
   * @param literals by the offsets of the question marks that stand for them
   * @param parameterCount of the caller's own parameters
   */
  public record Shape(Sql sql, Map<Integer, LiteralType> literals, int parameterCount) {
    public String text() {
      return sql.text();
    }

    /** The literals are parameters here, numbered after the caller's. */
    public Tokens tokens(Grammar grammar) {
      return new Tokens(this, grammar);
    }
  }

  private final String code;
  private final Grammar grammar;
  private final int parameterCount;
  private final Shape shape;
  private final List<String> literals = new ArrayList<>();
  private final List<String> comments = new ArrayList<>();

  /** The labels of the literals that the shape gives an alias, by that alias. */
  private final Map<String, String> labels = new HashMap<>();

  /** From each of these offsets of the shape on, the statement's own are so much greater. */
  private final NavigableMap<Integer, Integer> shifts = new TreeMap<>(Map.of(0, 0));

  private StatementTemplate(String code, Grammar grammar, int parameterCount) {
    this.code = code;
    this.grammar = grammar;
    this.parameterCount = parameterCount;
    this.shape = new Shape(Sql.of(code), Map.of(), parameterCount);
  }

  private StatementTemplate(Tokens tokens) {
    this.code = tokens.code();
    this.grammar = tokens.grammar();
    this.parameterCount = tokens.parameterCount();
    this.shape = extract(tokens);
  }

  /** Leaves out what it can. EXPLAIN shows the statement's own text, so it keeps all of that. */
  public static StatementTemplate of(Tokens tokens) {
    return tokens.get(0).isAny(CommandParser.EXPLAIN) || tokens.isUnterminated()
        ? verbatim(tokens)
        : new StatementTemplate(tokens);
  }

  /** Leaves nothing out. */
  public static StatementTemplate verbatim(Tokens tokens) {
    return new StatementTemplate(tokens.code(), tokens.grammar(), tokens.parameterCount());
  }

  /** The same statement, with nothing left out. */
  public StatementTemplate verbatim() {
    return new StatementTemplate(code, grammar, parameterCount);
  }

  private Shape extract(Tokens tokens) {
    LiteralSites sites = new LiteralSites(tokens);
    Map<Integer, LiteralType> types = new LinkedHashMap<>();
    StringBuilder text = new StringBuilder(code.length());
    List<Sql.Slot> slots = new ArrayList<>();
    int copied = 0;
    for (int i = 0; i < tokens.all().to(); i++) {
      Token token = tokens.get(i);
      int comment = skipBlanks(copied, token.start());
      text.append(code, copied, comment);
      if (comment < token.start()) {
        String written = code.substring(comment, token.start());
        // After a slash, the empty comment could start one of another kind.
        if (!code.startsWith("/", comment - 1)
            && sites.isOutsideLabels(i)
            && !DIRECTIVE.matcher(written).find()) {
          int start = text.length();
          text.append(EMPTY_COMMENT);
          slots.add(new Sql.Slot(start, text.length(), new Sql.Comment(comments.size())));
          comments.add(written);
        } else {
          text.append(written);
        }
        shifts.put(text.length(), token.start() - text.length());
      }
      boolean isLiteral = token.type() == Token.Type.STRING || token.type() == Token.Type.NUMBER;
      boolean unaliased = isLiteral && sites.isUnaliasedResult(i);
      boolean result = unaliased || (isLiteral && sites.isAliasedResult(i));
      if (result || (isLiteral && sites.isOperand(i))) {
        types.put(text.length(), result ? LiteralType.exact(token) : LiteralType.widest(token));
        literals.add(token.text());
        text.append('?').append(unaliased ? " AS " + aliasFor(sites.label(i)) + " " : "");
        shifts.put(text.length(), token.end() - text.length());
      } else {
        text.append(code, token.start(), token.end());
      }
      copied = token.end();
    }
    return new Shape(new Sql(text.toString(), slots), types, parameterCount);
  }

  private int skipBlanks(int from, int to) {
    int end = from;
    while (end < to && Character.isWhitespace(code.charAt(end))) {
      end++;
    }
    return end;
  }

  private String aliasFor(String label) {
    String alias = "dormer_literal_" + literals.size();
    labels.put(alias, label);
    return alias;
  }

  public Shape shape() {
    return shape;
  }

  /** The grammar by which the statement was read. */
  public Grammar grammar() {
    return grammar;
  }

  /** The statement's own label for a column of the shape's result. */
  public String label(String inShape) {
    return labels.getOrDefault(inShape, inShape);
  }

  /** An error in the shape, with its position in the statement's own text. */
  public StatementException relocate(StatementException error) {
    return error.relocate(
        shape.text(), code, offset -> offset + shifts.headMap(offset, true).lastEntry().getValue());
  }

  /** The literal that a slot stands for. */
  public Optional<String> literal(Sql.Content slot) {
    return slot instanceof Sql.Parameter parameter && parameter.number() > parameterCount
        ? Optional.of(literals.get(parameter.number() - parameterCount - 1))
        : Optional.empty();
  }

  /** A text that was made from the shape, with this statement's literals and comments in it. */
  public Sql restore(Sql sql) {
    return sql.replace(
        slot ->
            slot instanceof Sql.Comment comment
                ? Optional.of(Sql.of(comments.get(comment.number())))
                : literal(slot).map(Sql::of));
  }
}
