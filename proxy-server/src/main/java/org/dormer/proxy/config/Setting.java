package org.dormer.proxy.config;

import java.util.Locale;

/**
 * A value from the environment or the configuration file.
 *
 * @param origin where it was written, for errors
 */
record Setting(String name, String value, String origin) {
  /** The option that it stands for: {@code spill_dir} and {@code SPILL-DIR} are both valid. */
  String option() {
    return "--" + name.toLowerCase(Locale.ROOT).replace('_', '-').replaceFirst("^--", "");
  }
}
