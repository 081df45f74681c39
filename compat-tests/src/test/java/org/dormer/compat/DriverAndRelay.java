package org.dormer.compat;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.ClassTemplate;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Runs a test class once on each {@link Route}, and each time on new databases. A {@code BeforeAll}
 * method runs only once, so set-up belongs in {@link Scratch#with} or a {@code BeforeEach} method.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@ClassTemplate
@ExtendWith(Route.Provider.class)
public @interface DriverAndRelay {}
