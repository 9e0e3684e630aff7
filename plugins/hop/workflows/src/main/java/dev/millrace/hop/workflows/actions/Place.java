package dev.millrace.hop.workflows.actions;

import dev.millrace.hop.action.ActionTranslator;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.project.Live;
import dev.millrace.hop.project.Site;
import dev.millrace.hop.transform.Settings;

/** The one file or folder that an action names. In Hop no character of it is a wildcard. */
record Place(Live path) {
  static Place read(Options options, String key, Site site) {
    return new Place(site.variables().path(options.required(key)));
  }

  ActionTranslator.NativeAction exists() {
    return new ActionTranslator.NativeAction(
        "file-exists", Settings.with("file", path, "globs", false));
  }

  ActionTranslator.NativeAction isAbsent() {
    return new ActionTranslator.NativeAction(
        "file-exists", Settings.with("file", path, "globs", false, "absent", true));
  }
}
