package dev.millrace.api.settings;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Tells an editor that a setting's {@link Code} is not an expression. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface CodeLanguage {
  /**
   * The language. The studio can write a field in {@code sql}, {@code java} and {@code javascript}.
   */
  String value();
}
