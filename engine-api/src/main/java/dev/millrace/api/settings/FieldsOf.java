package dev.millrace.api.settings;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Tells an editor whose fields a setting names. Planning alone decides what it takes. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface FieldsOf {
  /** The inputs that must all have a field that a value names. With none, it names no field. */
  String[] value();

  /** The same for the names in a map, such as the left side of a join's keys. */
  String[] names() default {};
}
