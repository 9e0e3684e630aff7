package dev.millrace.api.call;

/** How far a value that is handed on goes. */
public enum Reach {
  /** To the later actions of the workflow. */
  WORKFLOW,
  /** Also to those of the workflow that runs that one. */
  PARENT,
  /** To those of every workflow above. */
  ROOT
}
