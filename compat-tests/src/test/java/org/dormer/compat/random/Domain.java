package org.dormer.compat.random;

import java.util.List;

/** A column type and the literals that fill it. They are few, so that ties are common. */
record Domain(String type, List<String> literals) {}
