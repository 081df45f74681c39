package org.dormer.rewriter.backend;

/** A database's name and version, as JDBC's {@code DatabaseMetaData} reports them. */
public record Product(String name, String version) {}
