/** MySQL and MariaDB, with the answers of MySQL 8.4. */
@NullMarked
package org.dormer.rewriter.dialect.mysql;

import org.jspecify.annotations.NullMarked;
