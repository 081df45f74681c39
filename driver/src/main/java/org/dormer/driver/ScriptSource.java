package org.dormer.driver;

import java.io.Reader;
import org.dormer.rewriter.syntax.Script;

/** What each of Dormer's connections can be {@linkplain java.sql.Wrapper#unwrap unwrapped} to. */
public interface ScriptSource {
  /** The statements of a text, as this connection's database reads its strings and comments. */
  Script script(Reader text);
}
