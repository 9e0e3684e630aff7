package dev.millrace.api.settings;

import dev.millrace.api.data.Type;
import org.jspecify.annotations.Nullable;

/**
 * A setting that is one value of any type. A plain value has its YAML type: text, integer, number
 * or boolean, and a plain null is text. Any type can be named: <code>{type: decimal, value:
 * 12.50}</code>.
 *
 * @param type the value's type
 * @param value null, or of the type's Java class
 */
public record Constant(Type type, @Nullable Object value) {}
