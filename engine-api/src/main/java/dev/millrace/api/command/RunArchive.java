package dev.millrace.api.command;

/** Tells of past runs, and of schedules. */
public interface RunArchive {}
