/** What stays on the backend, shown by plans and by counting the rows that leave it. */
package org.dormer.compat.pushdown;
