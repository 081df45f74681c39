package org.dormer.driver.result;

/**
 * How the values of a column are read without the vendor's help. Unless it is {@link #NONE}, every
 * value means just what its {@link Kind} and the column's scale say; the constants differ in what
 * {@code getObject} makes of an exact number.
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
