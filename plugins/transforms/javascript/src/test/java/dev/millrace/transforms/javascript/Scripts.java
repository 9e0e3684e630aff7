package dev.millrace.transforms.javascript;

/** Writes a pipeline around a script. */
final class Scripts {
  private Scripts() {}

  /** Returns the transform {@code x}, which reads {@code in} and sets the field {@code out}. */
  static String setting(String type, String script) {
    return """
    x:
      type: javascript
      from: in
      with:
        fields: {out: %s}
        script: |-
    """
            .formatted(type)
        + script.indent(6);
  }
}
