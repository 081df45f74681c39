/** The rules of the optimizer, one by one, on an embedded database. */
package org.dormer.compat.optimizer;
