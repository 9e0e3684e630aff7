package dev.millrace.api;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Names a transform's inputs and outputs for an editor, which must offer them before the transform
 * can be planned. Planning alone decides what it really has.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Ports {
  /** All its inputs, if it has any other than the main one. */
  String[] inputs() default {};

  /** Its outputs besides the main one and {@code errors}. */
  String[] outputs() default {};

  /** The setting, a map, whose keys name further outputs. */
  String outputsFrom() default "";

  /** Whether it never reads rows, so that no hop can lead to it. */
  boolean source() default false;
}
