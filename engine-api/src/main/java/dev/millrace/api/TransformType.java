package dev.millrace.api;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.pf4j.Extension;

/** Registers a {@link Transform} as a PF4J extension, under the name that pipelines use. */
@Documented
@Extension
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface TransformType {
  /** The {@code type} in a pipeline file: lower-case letters and digits, with hyphens between. */
  String value();
}
