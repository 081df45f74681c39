/** The database's tables, described in MySQL's terms for the tools that browse them. */
@NullMarked
package org.dormer.proxy.gateway.catalog;

import org.jspecify.annotations.NullMarked;
