package org.dormer.rewriter.dialect.sqlite;

import java.util.Collections;
import java.util.List;
import org.dormer.evaluator.column.Batch;
import org.dormer.rewriter.backend.Backend;
import org.dormer.rewriter.backend.DataType;
import org.dormer.rewriter.backend.Sql;
import org.dormer.rewriter.dialect.Probes;
import org.dormer.rewriter.dialect.SchemaVersions;

/** What SQLite tells of changes to the definitions of its tables. */
final class SchemaVersion implements SchemaVersions {
  private static final Sql DATABASES = Sql.of("PRAGMA database_list");
  private static final Sql MAIN = Sql.of("PRAGMA main.schema_version");
  private static final Sql TEMP = Sql.of("PRAGMA temp.schema_version");
  private static final Sql COMMITS_OF_OTHERS = Sql.of("PRAGMA main.data_version");
  private static final List<DataType> ONE_COLUMN = List.of(DataType.DYNAMIC);

  /** A rollback takes the schema's version back, and another connection may then use it again. */
  @Override
  public Object version(Backend backend, boolean ownChanges) {
    return List.of(
        counter(MAIN, backend),
        counter(TEMP, backend),
        ownChanges ? counter(COMMITS_OF_OTHERS, backend) : 0L);
  }

  /**
   * To ask for an attached database's version would lock it, though a statement may not read it.
   */
  @Override
  public boolean areVersioned(Backend backend) {
    Batch databases =
        Probes.first(backend, DATABASES, Collections.nCopies(3, DataType.DYNAMIC)).orElseThrow();
    // Numbers 0 and 1 are the main and the temporary one.
    return databases.column(0).integer(databases.size() - 1) <= 1;
  }

  private static long counter(Sql pragma, Backend backend) {
    return Probes.first(backend, pragma, ONE_COLUMN).orElseThrow().column(0).integer(0);
  }
}
