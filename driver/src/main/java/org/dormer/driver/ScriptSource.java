package org.dormer.driver;

import java.io.Reader;
import org.dormer.rewriter.syntax.Script;

/** Splits scripts in a connection's dialect. Get it with {@link java.sql.Wrapper#unwrap}. */
public interface ScriptSource {
  /** The statements of a text, as this connection's database reads its strings and comments. */
  Script script(Reader text);
}
