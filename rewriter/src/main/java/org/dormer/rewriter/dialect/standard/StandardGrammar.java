package org.dormer.rewriter.dialect.standard;

import static java.util.Objects.requireNonNull;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.dormer.rewriter.backend.Product;
import org.dormer.rewriter.syntax.Grammar;
import org.dormer.rewriter.syntax.Grammar.Trait;

/** How a standard backend reads SQL. */
final class StandardGrammar {
  /** Every operator, from the loosest. {@code NEGATE} only marks its level. */
  private static final Map<String, Integer> LEVELS =
      Grammar.levels(
          "OR",
          "AND",
          "NOT",
          "= <> != < <= > >= IS IN BETWEEN LIKE ILIKE REGEXP",
          "|| &",
          "+ -",
          "* / % \\",
          "^",
          "NEGATE",
          "COLLATE");

  private StandardGrammar() {}

  /** The grammar as far as metadata tells it, with some traits that probes have found. */
  static Grammar of(Product product, Set<Trait> probed) {
    Set<Trait> traits =
        EnumSet.of(Trait.PREFIXED_LITERALS, Trait.FETCH_CLAUSES, Trait.STANDARD_PHRASES);
    traits.addAll(probed);
    Engine engine = Engine.of(product);
    if (engine == Engine.ACCESS) {
      // Its metadata on the case of names is that of the mirror.
      traits.addAll(Set.of(Trait.BRACKETED_NAMES, Trait.DOUBLE_QUOTED_STRINGS, Trait.HASH_DATES));
    } else if (product.nameCase() != Product.NameCase.MIXED) {
      traits.add(
          product.nameCase() == Product.NameCase.UPPER
              ? Trait.UPPER_CASE_NAMES
              : Trait.LOWER_CASE_NAMES);
    }
    if (!product.quote().equals("`")) {
      traits.add(Trait.DOUBLE_QUOTED_NAMES);
    }
    if (engine.isH2()) {
      traits.addAll(Set.of(Trait.SLASH_COMMENTS, Trait.DOLLAR_STRINGS));
    }
    if (engine == Engine.DERBY || engine == Engine.H2_2) {
      traits.add(Trait.NESTED_COMMENTS);
    }
    Map<String, Integer> infix = new HashMap<>(LEVELS);
    int not = requireNonNull(infix.remove("NOT"));
    int negate = requireNonNull(infix.remove("NEGATE"));
    return new Grammar(traits, 0, infix, Map.of("NOT", not, "-", negate, "+", negate));
  }
}
