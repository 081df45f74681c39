package org.dormer.rewriter.dialect;

import org.dormer.rewriter.backend.Backend;

/** A cheap way to tell that the definitions of tables have not changed. */
public interface SchemaVersions {
  /** For a backend that has none. */
  SchemaVersions UNVERSIONED =
      new SchemaVersions() {
        @Override
        public Object version(Backend backend, boolean ownChanges) {
          return this;
        }

        @Override
        public boolean areVersioned(Backend backend) {
          return false;
        }
      };

  /**
   * A value that changes when a definition does, unless this connection has changed it and then
   * taken it back.
   *
   * @param ownChanges whether the connection may ever have changed one
   */
  Object version(Backend backend, boolean ownChanges);

  /** Whether the version covers all the tables that a statement can now read. */
  boolean areVersioned(Backend backend);
}
