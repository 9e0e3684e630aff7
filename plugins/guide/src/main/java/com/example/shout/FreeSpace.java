package com.example.shout;

import dev.millrace.api.action.Action;
import dev.millrace.api.action.ActionPlan;
import dev.millrace.api.action.ActionPlanning;
import dev.millrace.api.action.ActionType;
import dev.millrace.api.file.Location;
import dev.millrace.api.settings.Doc;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

@ActionType("free-space")
@Doc("Tests whether a folder's disk has room.")
public final class FreeSpace implements Action<FreeSpace.Settings> {
  public record Settings(
      @Doc("The folder.") Location folder, @Doc("The least room.") long megabytes) {}

  @Override
  public ActionPlan plan(Settings settings, ActionPlanning planning) {
    Path folder = settings.folder().path();
    return ActionPlan.test(
        context -> {
          long free = Files.getFileStore(folder).getUsableSpace() >> 20;
          return free >= settings.megabytes()
              ? Optional.empty()
              : Optional.of("only " + free + " MB are free");
        });
  }
}
