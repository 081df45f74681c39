/** Libraries over the driver, on MySQL 5.7 and SQLite 3.23.1, set up as docs/tools.md says. */
package org.dormer.applications;
