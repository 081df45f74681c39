package org.dormer.rewriter.disguise;

import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dormer.rewriter.disguise.Disguise.Timing;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Select;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.StatementException;
import org.dormer.rewriter.syntax.Tokens;

/** Collects what each rule changes in one reading of a text, which may hold several statements. */
final class Translation {
  private static final Pattern VERSIONED_COMMENT = Pattern.compile("/\\*!(\\d{5})");
  private static final Set<String> DEFINITIONS = Grammar.words("CREATE ALTER");
  private static final Set<String> PROGRAMS = Grammar.words("PROCEDURE FUNCTION TRIGGER EVENT");

  /** An alias that is valid wherever the label was. Within a subquery it is a column's name. */
  private static final Pattern OUTER_LABEL = Pattern.compile("[\\s -~]{1,255}");

  private static final Pattern INNER_LABEL = Pattern.compile("[\\s -~]{1,64}");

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
    for (int start = 0; start < tokens.all().to(); ) {
      Span statement = statementAt(start);
      boolean definition = statement.first().isAny(DEFINITIONS);
      // A stored program has semicolons of its own, so it takes all that follows.
      inProgram |= definition && statement.stream().anyMatch(token -> token.isAny(PROGRAMS));
      translate(statement, inProgram || definition, start == 0 && timing == Timing.NOW);
      start = statement.to() + 1;
    }
    return edits;
  }

  private Span statementAt(int start) {
    int end = start;
    while (end < tokens.all().to() && !tokens.get(end).is(";")) {
      end++;
    }
    return new Span(tokens, start, end);
  }

  /**
   * @param stored whether the server keeps the text, for clients that may not come through Dormer
   * @param next whether nothing else runs between this translation and the statement
   */
  private void translate(Span statement, boolean stored, boolean next) {
    Variables variables = new Variables(statement, trueVersion, edits);
    variables.renameReferences();
    if (!stored) {
      variables.renameAssignments();
      variables.reportVersion();
    }
    Collations.translate(statement, edits);
    KeywordsTable.translate(statement, edits);
    ColumnRenaming.translate(statement, next, edits);
    for (int i = statement.to() - 1; i >= statement.from(); i--) {
      if (tokens.get(i).is("SELECT")) {
        Span rest = new Span(tokens, i, statement.to());
        LockingClauses.translate(rest, edits);
        keepLabels(rest, i == statement.from() ? OUTER_LABEL : INNER_LABEL);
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
        edits.blank(comment.start(1), comment.end(1));
      }
    }
  }

  /** A result without an alias is labelled with its text, by which clients look it up. */
  private void keepLabels(Span select, Pattern validLabel) {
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
        .filter(result -> result.alias() == null)
        .map(result -> result.expr().span())
        .filter(item -> edits.touch(item) && validLabel.matcher(item.text()).matches())
        .forEach(item -> edits.append(item.to() - 1, " AS " + tokens.grammar().quote(item.text())));
  }
}
