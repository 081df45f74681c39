/** The shape of the project: what may depend on what, and what its jars hold. */
package org.dormer.compat.project;
