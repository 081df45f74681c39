package org.dormer.driver.result;

/**
 * How a column's values are read without the vendor's conversions. Unless it is {@link #NONE}, a
 * value is fully defined by its {@link Kind} and the column's scale. The constants differ in the
 * class that {@code getObject} returns for an exact number.
 */
public enum FastPath {
  NONE,
  /** An {@code Integer} if the value fits one, and otherwise a {@code Long}. */
  NATURAL,
  LONG,
  DECIMAL,
  /** For {@code getObject} the vendor decides, whatever the value. */
  OTHER_CLASS
}
