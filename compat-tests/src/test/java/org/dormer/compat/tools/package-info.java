/** The calls that BI tools make. The tools themselves run in {@code compat-tests/tools}. */
package org.dormer.compat.tools;
