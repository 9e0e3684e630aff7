package dev.millrace.api.foreign;

/** The names of the types and functions that exist only for translations to use. */
public final class TranslatedNames {
  private TranslatedNames() {}

  /** Returns whether a name is one. It works in any file, but no list or message suggests it. */
  public static boolean includes(String name) {
    return name.startsWith("hop-") || name.startsWith("hop_");
  }
}
