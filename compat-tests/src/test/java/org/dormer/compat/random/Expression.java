package org.dormer.compat.random;

record Expression(String sql, Kind kind) {}
