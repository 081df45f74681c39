package org.dormer.proxy.protocol;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import org.dormer.rewriter.backend.Column;

/** A prepared statement that the proxy answers itself. */
public interface EmulatedStatement {
  int parameterCount();

  /** The columns as far as they are known before the execution; none for a write. */
  List<Column> columns();

  Reply execute(List<Parameter> parameters) throws IOException, SQLException;

  default void close() {}
}
