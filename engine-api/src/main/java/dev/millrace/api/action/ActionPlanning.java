package dev.millrace.api.action;

import dev.millrace.api.Refusal;
import dev.millrace.api.Surroundings;
import dev.millrace.api.call.Handover;
import dev.millrace.api.call.RowSet;
import dev.millrace.api.settings.Code;

/** One action's place in the workflow, valid during {@link Action#plan}. */
public interface ActionPlanning extends Surroundings {
  /**
   * Returns the rows that an earlier action has handed on. Before the workflow starts they have at
   * most their fields. Unless an action has that name, {@code latest} stands for the last rows on
   * the route that led here, or else the workflow's caller's, or else {@link RowSet#NONE}.
   *
   * @throws Refusal if that action hands on none
   */
  RowSet rows(String action);

  /**
   * Returns code that was read from a file, with the parameters that a {@link Code} setting has.
   */
  Code code(String text);

  /**
   * Declares what the action will {@linkplain ActionContext#handOn hand on}, so that later actions
   * can be checked. Only the names of the values and the fields of the rows count.
   */
  void willHandOn(Handover handover);
}
