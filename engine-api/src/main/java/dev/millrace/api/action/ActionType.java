package dev.millrace.api.action;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.pf4j.Extension;

/** Registers an {@link Action} as a PF4J extension, under the name that workflows use. */
@Documented
@Extension
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface ActionType {
  /** The {@code type} in a workflow file: lower-case letters and digits, with hyphens between. */
  String value();
}
