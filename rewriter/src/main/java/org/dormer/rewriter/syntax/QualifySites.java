package org.dormer.rewriter.syntax;

import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Tells the QUALIFY clause from a column, table or alias of that name, which old engines allow. The
 * clause stands between a finished operand and the start of another, and a name never does.
 */
public final class QualifySites {
  /** Words other than operators and reserved ones that an operand or a table must follow. */
  private static final Set<String> UNFINISHED =
      Grammar.words("BY CASE INTERVAL ESCAPE ALL OFFSET OVER WINDOW RETURNING");

  private static final Set<String> BLOCK_STARTS = Grammar.words("SELECT ( ;");

  private QualifySites() {}

  /** Whether any block of a statement has the clause. */
  public static boolean any(Tokens tokens) {
    return IntStream.range(0, tokens.all().to()).anyMatch(index -> isClause(tokens, index));
  }

  static boolean isClause(Tokens tokens, int index) {
    // Of two such words in a row, the first is an alias if the second can be the clause.
    return standsBetweenOperands(tokens, index)
        && !standsBetweenOperands(tokens, index + 1)
        && !namesColumns(tokens, index)
        && isInSelect(tokens, index);
  }

  private static boolean standsBetweenOperands(Tokens tokens, int index) {
    // In QUALIFY qualify - 1, the sign is not the start of a condition.
    return tokens.get(index).is("QUALIFY")
        && !(tokens.get(index - 1).is("QUALIFY")
            && tokens.get(index + 1).isAny(tokens.grammar().prefix().keySet()))
        && endsOperand(tokens.get(index - 1), tokens.grammar())
        && startsOperand(tokens, index + 1);
  }

  private static boolean endsOperand(Token token, Grammar grammar) {
    return token.type() == Token.Type.SYMBOL
        ? token.is(")") || token.is("}")
        : token.is("ISNULL")
            || token.is("NOTNULL")
            || Stream.of(
                    UNFINISHED,
                    Keywords.RESERVED,
                    SelectParser.MODIFIERS,
                    grammar.infix().keySet(),
                    grammar.prefix().keySet())
                .noneMatch(token::isAny);
  }

  private static boolean startsOperand(Tokens tokens, int index) {
    Token token = tokens.get(index);
    Token next = tokens.get(index + 1);
    if (token.isAny(tokens.grammar().prefix().keySet())) {
      return !next.is("INDEXED");
    } else if (token.isAny(Keywords.JOINS)) {
      return next.is("(") && (token.is("LEFT") || token.is("RIGHT"));
    } else if (token.is("FETCH") || token.is("OFFSET")) {
      return next.type() != Token.Type.NUMBER
          && next.type() != Token.Type.PARAMETER
          && !next.is("FIRST")
          && !next.is("NEXT");
    } else if (token.type() == Token.Type.SYMBOL) {
      return token.is("(") || token.is("{");
    }
    return token.type() != Token.Type.END
        && !token.isAny(Keywords.RESERVED)
        && !token.isAny(WindowSites.AFTER_ALIAS)
        && !WindowSites.isWindowClause(tokens, index);
  }

  /** {@code (SELECT ...) qualify (a, b)}. */
  private static boolean namesColumns(Tokens tokens, int index) {
    return tokens.startsSubquery(tokens.partner(index - 1))
        && tokens.get(index + 1).is("(")
        && new Span(tokens, index + 2, tokens.partner(index + 1))
            .stream().allMatch(token -> token.isName() || token.is(","));
  }

  private static boolean isInSelect(Tokens tokens, int index) {
    int at = index - 1;
    while (at >= 0 && !tokens.get(at).isAny(BLOCK_STARTS)) {
      at = (tokens.get(at).is(")") ? tokens.partner(at) : at) - 1;
    }
    return tokens.get(at).is("SELECT");
  }
}
