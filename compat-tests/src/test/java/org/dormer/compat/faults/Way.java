package org.dormer.compat.faults;

/** How a {@link Rig} has Dormer between its caller and the database. */
enum Way {
  /** Dormer's driver, over the vendor's that the database's URL names. */
  DRIVER,
  /** Dormer's driver over Connector/J 5.1. */
  OLD_DRIVER,
  /** The vendor's driver, through a relay. */
  RELAY
}
