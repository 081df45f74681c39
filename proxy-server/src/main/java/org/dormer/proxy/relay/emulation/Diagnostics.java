package org.dormer.proxy.relay.emulation;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dormer.driver.wire.PayloadWriter;
import org.dormer.evaluator.column.Batch;
import org.dormer.evaluator.column.Rows;
import org.dormer.evaluator.column.Vector;
import org.dormer.proxy.protocol.OkPacket;
import org.dormer.proxy.protocol.ResultSetReply;
import org.dormer.proxy.relay.emulation.OutcomeCollector.Condition;
import org.dormer.rewriter.backend.Column;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.SqlType;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Token;
import org.dormer.rewriter.syntax.Tokens;

/**
 * The diagnostics area after an emulated statement: its row count and conditions. The backend's own
 * describes Dormer's last query instead, and cannot be set.
 */
record Diagnostics(long rowCount, int warningCount, List<Condition> conditions) {
  /** What ROW_COUNT() gives after a result set or an error. */
  static final long NO_ROW_COUNT = -1;

  private static final String ERROR = "Error";
  private static final Pattern SHOW =
      Pattern.compile(
          "SHOW (COUNT \\( \\* \\) )?(WARNINGS|ERRORS)(?: LIMIT (?:(\\d{1,18}) , )?(\\d{1,18}))?");
  private static final Pattern COUNT =
      Pattern.compile("(?i)@@(?:session\\.|local\\.)?(warning|error)_count");

  /** The statements that compute their expressions now, and do not store them for later. */
  private static final Set<String> IMMEDIATE =
      Grammar.words("SELECT SET DO CALL INSERT REPLACE UPDATE DELETE");

  private static final Set<String> AFTER_ITEM = Grammar.words(", ; FROM LIMIT");

  static Diagnostics of(SQLException error) {
    return new Diagnostics(
        NO_ROW_COUNT,
        1,
        List.of(new Condition(ERROR, error.getErrorCode(), String.valueOf(error.getMessage()))));
  }

  /** As they are after SHOW WARNINGS, which keeps the conditions. */
  Diagnostics shown() {
    return new Diagnostics(NO_ROW_COUNT, warningCount, conditions);
  }

  /** The answer, if these words, with a space between each two, are a form of SHOW WARNINGS. */
  Optional<ResultSetReply> show(String words, int status) {
    Matcher form = SHOW.matcher(words);
    if (!form.matches()) {
      return Optional.empty();
    }
    boolean errors = form.group(2).equals("ERRORS");
    if (form.group(1) != null) {
      Column count =
          column("@@session." + (errors ? "error" : "warning") + "_count", SqlType.BIGINT, 21);
      Batch row = new Batch(List.of(Vector.ofIntegers(new long[] {count(errors)})), 1);
      return Optional.of(new ResultSetReply(List.of(count), Rows.of(row), OkPacket.of(status)));
    }
    List<Vector> values = List.of(new Vector(0), new Vector(0), new Vector(0));
    conditions.stream()
        .filter(condition -> !errors || condition.level().equals(ERROR))
        .skip(form.group(3) == null ? 0 : Long.parseLong(form.group(3)))
        .limit(form.group(4) == null ? Long.MAX_VALUE : Long.parseLong(form.group(4)))
        .forEach(
            condition -> {
              values.get(0).addText(condition.level());
              values.get(1).addInteger(condition.code());
              values.get(2).addText(condition.message());
            });
    List<Column> columns =
        List.of(
            column("Level", SqlType.VARCHAR, 7),
            column("Code", SqlType.INT, 5),
            column("Message", SqlType.VARCHAR, 512));
    return Optional.of(
        new ResultSetReply(
            columns, Rows.of(new Batch(values, values.get(0).size())), OkPacket.of(status)));
  }

  /** The text with values for ROW_COUNT() and the counts of conditions in its first statement. */
  byte[] substitute(byte[] sql, Tokens tokens) {
    if (!tokens.get(0).isAny(IMMEDIATE)) {
      return sql;
    }
    PayloadWriter out = new PayloadWriter();
    int copied = 0;
    int outermost = 0;
    boolean selecting = tokens.get(0).is("SELECT");
    for (int i = 0; i < tokens.all().to() && !tokens.get(i).is(";"); i++) {
      Token token = tokens.get(i);
      boolean nested = i < outermost;
      outermost = nested ? outermost : tokens.after(i);
      selecting &= nested || !token.is("FROM");
      Matcher variable = COUNT.matcher(token.text());
      boolean call =
          token.is("ROW_COUNT") && tokens.get(i + 1).is("(") && tokens.get(i + 2).is(")");
      if (call || (token.type() == Token.Type.VARIABLE && variable.matches())) {
        int last = call ? i + 2 : i;
        String value =
            call
                ? rowCount + " AS SIGNED"
                : count(variable.group(1).equalsIgnoreCase("error")) + " AS UNSIGNED";
        out.raw(Arrays.copyOfRange(sql, copied, token.start()))
            .raw(("CAST(" + value + ")").getBytes(US_ASCII));
        copied = tokens.get(last).end();
        Token next = tokens.get(last + 1);
        boolean wholeItem =
            (i == 1 || tokens.get(i - 1).is(","))
                && (next.type() == Token.Type.END || next.isAny(AFTER_ITEM));
        if (selecting && !nested && wholeItem) {
          String label = new String(sql, token.start(), copied - token.start(), US_ASCII);
          out.raw((" AS `" + label.replace("`", "``") + "`").getBytes(US_ASCII));
        }
      }
    }
    return out.raw(Arrays.copyOfRange(sql, copied, sql.length)).toBytes();
  }

  private long count(boolean errors) {
    return errors
        ? conditions.stream().filter(condition -> condition.level().equals(ERROR)).count()
        : warningCount;
  }

  private static Column column(String label, SqlType type, int precision) {
    return new Column(
        label, new DataType(type, precision, 0, type != SqlType.VARCHAR, false, false), null);
  }
}
