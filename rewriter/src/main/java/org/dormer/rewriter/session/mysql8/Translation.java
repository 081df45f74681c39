package org.dormer.rewriter.session.mysql8;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dormer.rewriter.session.mysql8.MySql8Emulation.Timing;
import org.dormer.rewriter.syntax.Expr.Form;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Select;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.StatementEnds;
import org.dormer.rewriter.syntax.StatementException;
import org.dormer.rewriter.syntax.Tokens;

/** Collects what each rule changes in one reading of a text, which may hold several statements. */
final class Translation {
  private static final Pattern VERSIONED_COMMENT = Pattern.compile("/\\*!(\\d{5})");
  private static final Set<String> DEFINITIONS = Grammar.words("CREATE ALTER");

  /** The characters that a name may hold. A byte that is no character comes as a surrogate. */
  private static final Pattern VALID_LABEL =
      Pattern.compile("[\\s -~\\x{80}-\\x{d7ff}\\x{e000}-\\x{ffff}]+");

  /** In bytes. Within a subquery or a definition, a label is a column's name. */
  private static final int LONGEST_LABEL = 255;

  private static final int LONGEST_NAME = 64;

  private final String sql;
  private final Tokens tokens;
  private final int trueVersion;
  private final Timing timing;
  private final Edits edits;

  Translation(String sql, Tokens tokens, int trueVersion, Timing timing) {
    this.sql = sql;
    this.tokens = tokens;
    this.trueVersion = trueVersion;
    this.timing = timing;
    edits = new Edits(sql, tokens);
  }

  Edits edits() {
    if (tokens.isUnterminated()) {
      return edits;
    }
    openComments();
    boolean inProgram = false;
    for (Span statement : statements(tokens)) {
      boolean definition = statement.first().isAny(DEFINITIONS);
      // A stored program has semicolons of its own, so it takes all that follows.
      inProgram |= StatementEnds.startsProgram(statement);
      translate(statement, inProgram || definition, statement.from() == 0 && timing == Timing.NOW);
    }
    return edits;
  }

  /** What lies between the semicolons. */
  static List<Span> statements(Tokens tokens) {
    List<Span> statements = new ArrayList<>();
    for (int start = 0, end = 0; start < tokens.all().to(); start = ++end) {
      while (end < tokens.all().to() && !tokens.get(end).is(";")) {
        end++;
      }
      statements.add(new Span(tokens, start, end));
    }
    return statements;
  }

  /**
   * @param stored whether the server keeps the text, for clients that may not come through Dormer
   * @param next whether nothing else runs between this translation and the statement
   */
  private void translate(Span statement, boolean stored, boolean next) {
    MySql8Variables variables = new MySql8Variables(statement, trueVersion, edits);
    variables.renameReferences();
    if (!stored) {
      variables.renameAssignments();
      variables.reportVersion();
    }
    MySql8Collations.translate(statement, edits);
    KeywordsTable.translate(statement, edits);
    ColumnRenaming.translate(statement, next, edits);
    for (int i = statement.to() - 1; i >= statement.from(); i--) {
      if (tokens.get(i).is("SELECT")) {
        LockingClauses.translate(new Span(tokens, i, statement.to()), edits);
      }
    }
    keepLabels(statement, stored, edits);
  }

  /** A result without an alias is labelled with its text, by which clients look it up. */
  static void keepLabels(Span statement, boolean stored, Edits edits) {
    Tokens tokens = statement.tokens();
    long leadingBrackets = statement.stream().takeWhile(token -> token.is("(")).count();
    for (int i = statement.to() - 1; i >= statement.from(); i--) {
      if (tokens.get(i).is("SELECT")) {
        Span rest = new Span(tokens, i, statement.to());
        boolean outermost = tokens.depth(i) == 0 || i == statement.from() + leadingBrackets;
        addAliases(rest, outermost && !stored ? LONGEST_LABEL : LONGEST_NAME, edits);
      }
    }
  }

  /** Takes the number off each comment that 8.0.11 runs and the old server would skip. */
  private void openComments() {
    String code = tokens.code();
    Matcher comment = VERSIONED_COMMENT.matcher(sql);
    while (comment.find()) {
      boolean runs = code.charAt(comment.start()) == ' ';
      if (runs && Integer.parseInt(comment.group(1)) > trueVersion) {
        // A space would show in a label, but digits that follow must not become the number.
        boolean digitFollows =
            comment.end() < sql.length() && Character.isDigit(sql.charAt(comment.end()));
        edits.overwrite(comment.start(1), comment.end(1), digitFollows ? " " : "");
      }
    }
  }

  private static void addAliases(Span select, int longest, Edits edits) {
    Grammar grammar = select.tokens().grammar();
    if (!edits.touch(select)) {
      return;
    }
    Select block;
    try {
      block = Select.startOf(select);
    } catch (StatementException notAQuery) {
      return; // GRANT SELECT, or a mistake that is the backend's to report.
    }
    block
        .results()
        .filter(result -> result.alias() == null && result.expr().form() != Form.NAME)
        .map(result -> result.expr().span())
        .filter(item -> edits.touch(item) && isAlias(item.text(), longest))
        .forEach(item -> edits.append(item.to() - 1, " AS " + grammar.quote(item.text())));
  }

  private static boolean isAlias(String label, int longest) {
    return label.getBytes(UTF_8).length <= longest && VALID_LABEL.matcher(label).matches();
  }
}
