/** What Spring Boot loads, through {@code META-INF/spring.factories}. Nothing else needs Spring. */
@NullMarked
package org.dormer.driver.spring;

import org.jspecify.annotations.NullMarked;
