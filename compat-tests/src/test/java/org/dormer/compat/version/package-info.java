/** MySQL 5.7 passing for 8.0, through the driver and through the relay. */
package org.dormer.compat.version;
