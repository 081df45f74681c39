package org.dormer.rewriter.session.mysql8;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.dialect.Probes;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Problem;
import org.dormer.rewriter.syntax.Span;
import org.dormer.rewriter.syntax.Token;
import org.dormer.rewriter.syntax.Tokens;

/**
 * {@code ALTER TABLE t RENAME COLUMN a TO b}, which migrations send. The old form, {@code CHANGE a
 * b definition}, sets the whole column anew, so it is used only with a definition that is known to
 * be current and exact.
 */
final class ColumnRenaming {
  private static final DataType TEXT = DataType.of(SqlType.TEXT, 16 << 20, 0);
  private static final String ADVICE = "Use CHANGE COLUMN with the column's definition.";

  /** Under these, SHOW CREATE TABLE leaves out parts of a column, such as AUTO_INCREMENT. */
  private static final Pattern ABRIDGING_MODES =
      Pattern.compile("NO_FIELD_OPTIONS|MYSQL323|MYSQL40|ANSI(?!_)");

  /**
   * SHOW CREATE TABLE prints a question mark for a character that it cannot show, rounds a FLOAT's
   * default, and writes backslashes whatever the mode. Other text than ASCII may be lost on its way
   * back.
   */
  private static final Pattern DOUBTFUL =
      Pattern.compile("[^ -~]|[?\\\\]|^float.* DEFAULT '(?!0')");

  /** These start the lines of SHOW CREATE TABLE that follow the columns. */
  private static final Set<String> CONSTRAINTS =
      Grammar.words("PRIMARY UNIQUE KEY FULLTEXT SPATIAL CONSTRAINT");

  /** The types for which SHOW CREATE TABLE prints no default. */
  private static final Pattern LARGE_OBJECT = Pattern.compile("\\w*(?:TEXT|BLOB)");

  private ColumnRenaming() {}

  /** {@code next} says that nothing else runs before the statement. */
  static void translate(Span statement, boolean next, Edits edits) {
    Tokens tokens = statement.tokens();
    int name = statement.from() + 2;
    if (!statement.first().is("ALTER") || !tokens.get(name - 1).is("TABLE")) {
      return;
    }
    Span table = new Span(tokens, name, name + (tokens.get(name + 1).is(".") ? 3 : 1));
    for (int i = table.to(); i < statement.to(); i++) {
      if (!tokens.get(i).is("RENAME") || !tokens.get(i + 1).is("COLUMN")) {
        continue;
      }
      if (next && i == table.to() && tokens.get(i + 3).is("TO") && i + 5 == statement.to()) {
        Span column = tokens.at(i + 2);
        edits.replace(i, "CHANGE");
        edits.remove(i + 3, i + 4);
        edits.append(i + 4, backend -> " " + definition(table, column, backend));
      } else {
        edits.refuse(
            i,
            "The server is really MySQL 5, where RENAME COLUMN must be a statement of its own,"
                + " neither prepared nor batched",
            ADVICE);
      }
    }
  }

  private static String definition(Span table, Span column, Backend backend) {
    Sql show = Sql.of("SHOW CREATE TABLE " + table.text());
    String created =
        Probes.first(backend, show, List.of(TEXT, TEXT)).orElseThrow().column(1).text(0);
    String definition =
        created
            .lines()
            .skip(1)
            .flatMap(line -> definitionIn(line, column).stream())
            .findFirst()
            .orElseThrow(
                () ->
                    column.error(
                        Problem.UNKNOWN_COLUMN,
                        "Unknown column '"
                            + column.lastName()
                            + "' in '"
                            + table.lastName()
                            + "'"));
    if (DOUBTFUL.matcher(definition).find()
        || ABRIDGING_MODES
            .matcher(Probes.value(backend, Sql.of("@@sql_mode"), TEXT).text(0))
            .find()) {
      throw column.error(
          Problem.UNSUPPORTED,
          "The server is really MySQL 5, which lacks RENAME COLUMN and may not show the definition of "
              + column.text()
              + " exactly",
          ADVICE);
    }
    if (wouldGainDefault(new Tokens(definition, column.tokens().grammar()).all(), backend)) {
      throw column.error(
          Problem.UNSUPPORTED,
          "The server is really MySQL 5, which lacks RENAME COLUMN and would give "
              + column.text()
              + " a default that it does not have",
          ADVICE);
    }
    return definition;
  }

  /** No definition can say that a nullable column, or an old-style TIMESTAMP, has no default. */
  private static boolean wouldGainDefault(Span definition, Backend backend) {
    if (definition.mentions("DEFAULT") || definition.mentions("GENERATED")) {
      return false;
    } else if (!definition.mentions("NOT")) {
      return !LARGE_OBJECT.matcher(definition.first().text()).matches();
    }
    return definition.first().is("TIMESTAMP")
        && !MySql8Variables.isOn("explicit_defaults_for_timestamp", backend);
  }

  /** What follows the column's name, if this line of SHOW CREATE TABLE starts with it. */
  private static Optional<String> definitionIn(String line, Span column) {
    Tokens words = new Tokens(line, column.tokens().grammar());
    Token first = words.get(0);
    boolean named =
        (first.isName() && !first.isAny(CONSTRAINTS)) || first.type() == Token.Type.STRING;
    return named && words.at(0).lastName().equalsIgnoreCase(column.lastName())
        ? Optional.of(line.substring(first.end()).strip().replaceFirst(",$", ""))
        : Optional.empty();
  }
}
