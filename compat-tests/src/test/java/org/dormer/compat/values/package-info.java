/** Awkward text in data, literals, parameters and names stays what it is. */
package org.dormer.compat.values;
