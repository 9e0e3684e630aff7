package dev.millrace.engine.lineage;

/**
 * A transform or an action.
 *
 * @param path its name, after those of the actions and transforms that it is inside
 * @param outermost the step of the explained file that it is, or is inside
 */
public record LineageStep(String path, String type, String outermost) {
  @Override
  public String toString() {
    // One of several steps that stand for another tool's transform has its type in its name.
    String kind = " (" + type + ")";
    return type.isEmpty() || path.endsWith(kind) ? path : path + kind;
  }
}
