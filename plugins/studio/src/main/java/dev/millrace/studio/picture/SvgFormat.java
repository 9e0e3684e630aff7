package dev.millrace.studio.picture;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.command.PlanFormat;
import tools.jackson.databind.json.JsonMapper;

/** Draws a file for {@code explain --format svg}. */
@ExtensionOf(point = PlanFormat.class, name = "svg")
public final class SvgFormat implements PlanFormat {
  @Override
  public String render(String plan) {
    return new Drawing(JsonMapper.shared().readValue(plan, Outline.class)).svg();
  }
}
