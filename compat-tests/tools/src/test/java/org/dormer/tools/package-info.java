/** BI tools over dormer-jdbc.jar, on MySQL 5.7 and SQLite 3.23.1, set up as docs/tools.md says. */
package org.dormer.tools;
