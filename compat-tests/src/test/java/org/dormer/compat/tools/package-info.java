/** The calls that BI tools make. The tools themselves run in the module {@code tool-tests}. */
package org.dormer.compat.tools;
