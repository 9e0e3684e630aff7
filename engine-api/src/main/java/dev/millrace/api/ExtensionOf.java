package dev.millrace.api;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.pf4j.Extension;

/**
 * Registers a class as an extension of a point that a library plugin defines, such as a function
 * for expressions. The class is public, has a public constructor with no arguments and holds no
 * state; its jar names the library in {@code Plugin-Dependencies}. {@link Planning#extension} finds
 * it.
 */
@Documented
@Extension
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface ExtensionOf {
  /** The interface that the class implements, which extends PF4J's {@code ExtensionPoint}. */
  Class<?> point();

  /** The name that users write: lower-case letters, digits, hyphens and underscores. */
  String name();
}
